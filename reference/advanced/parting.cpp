#include "parting.hpp"

#include "nearest.hpp"

namespace tumble::rigid {

// A rounded shape needs none, as its core is well inside it.
double ConvexPair::leastInset() const {
  if (a_.radius() + b_.radius() > 0) return 0;
  return hair_ / (drawsInA() ? a_ : b_).size();
}

/// For all that a passes through from `shift` to `shift + sweep`. The normal is zero if the cores
/// meet.
Parting ConvexPair::measure(const Vec3& shift, const Vec3& sweep, double inset) const {
  const double insetOfA = drawsInA() ? inset : 0;
  const double insetOfB = inset - insetOfA;
  const auto furthest = [&](const Vec3& direction) {
    const Vec3 onA = a_.furthest(direction, insetOfA);
    const Vec3 moved = onA + shift + (direction.dot(sweep) > 0 ? 1 : 0) * sweep;
    return Nearest{moved - b_.furthest(-direction, insetOfB), onA};
  };
  const Vec3 from = a_.centre() + shift;
  const Nearest found = a_.isBall() && b_.triangle() != nullptr && sweep.isZero(0)
                            ? Nearest{from - nearestOnTriangle(from, *b_.triangle()), a_.centre()}
                            : nearestPoints(furthest, from - b_.centre());
  const double distance = found.offset.norm(), radii = a_.radius() + b_.radius();
  if (distance < 1e-3 * hair_) return {Vec3::Zero(), found.onA, -radii};
  return {found.offset / distance, found.onA, distance - (radii > 0 ? radii - hair_ : 0)};
}

// In a deep overlap, one core is drawn in further and further, until it comes free.
Parting ConvexPair::nearest(const Vec3& shift) const {
  const double size = std::min(a_.size(), b_.size());
  Parting parting = measure(shift, Vec3::Zero(), leastInset());
  for (const double inset : {0.03, 0.1, 0.3, 0.6, 1.0}) {
    if (!parting.normal.isZero(0)) return parting;
    parting = measure(shift, Vec3::Zero(), inset);
    parting.clearance = std::min(parting.clearance - inset * size, 0.0);
  }
  if (!parting.normal.isZero(0)) return parting;
  const bool aIsInside = drawsInA();
  parting.normal = aIsInside ? b_.wayOut(a_.centre()) : -a_.wayOut(b_.centre());
  parting.onA = aIsInside ? a_.centre() : b_.centre();
  return parting;
}

// If they will meet, a is moved on by what is sure to be free, again and again (conservative
// advancement).
Parting ConvexPair::forMove(const Parting& now, const Vec3& travel) const {
  if (isTouching(now)) return now;
  const bool staysFree = now.clearance - hair_ + now.normal.dot(travel) >= 0;
  Parting parting = staysFree ? now : measure(Vec3::Zero(), travel, leastInset());
  parting.time = 1;
  if (parting.clearance > 0) return parting;

  parting = now;
  double time = 0;
  for (int round = 0; round < 10 && parting.clearance > 1.1 * hair_; ++round) {
    const double closing = -parting.normal.dot(travel);
    if (closing <= 0) break;
    time = std::min(1.0, time + (parting.clearance - hair_) / closing);
    parting = nearest(time * travel);
  }
  parting.time = time;
  return parting;
}

Touch ConvexPair::tip(const Parting& parting) const {
  const Vec3& normal = parting.normal;
  const double front = -a_.reach(-normal);
  return {parting.onA + (front - normal.dot(parting.onA)) * normal, normal,
          front - b_.reach(normal)};
}

double findConvexTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                         std::vector<Touch>& touches) {
  const std::size_t first = touches.size();
  const Convex shape(a);
  double distance = 0;
  if (b.kind == Shape::Kind::Plane) {
    const Vec3 normal = b.axes.col(1);
    Outline lowest;
    shape.leadingPart(-normal, lowest);
    for (const Vec3& corner : lowest.corners) {
      touches.push_back({corner - shape.radius() * normal, normal,
                         normal.dot(corner - b.centre) - shape.radius()});
    }
    distance = -shape.reach(-normal) - normal.dot(b.centre);
  } else {
    const ConvexPair pair(shape, Convex(b));
    const Parting now = pair.nearest();
    distance = pair.gapAlong(now.normal);
    if (distance <= margin) pair.addTouches(pair.forMove(now, travel), travel, touches);
  }
  thinOut(touches, first, margin);
  return distance;
}

}  // namespace tumble::rigid
