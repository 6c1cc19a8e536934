// The points at which two convex shapes bear on each other, once the normal is known.
#include <array>

#include "base/geometry/polygon.hpp"
#include "parting.hpp"

namespace tumble::rigid {
namespace {

constexpr double fairlySquare = 0.5;     // a cosine: a steeper face bears nothing
constexpr double sameNormal = 1 - 1e-7;  // likewise

/// Cuts `part` to what lies over `base`, as seen along `normal` and once `base` has moved by
/// `shift`.
void cutToOutline(Outline& part, const Outline& base, const Vec3& normal, const Vec3& shift) {
  thread_local std::vector<Vec3> spare;
  const std::vector<Vec3>& rim = base.corners;
  for (std::size_t i = 0, before = rim.size() - 1; i < rim.size(); before = i++) {
    const Vec3 edge = rim[i] - rim[before];
    const Vec3 outward = rim.size() == 2 ? edge : edge.cross(normal);
    cutPolygon(part.corners, outward, outward.dot(rim[i] + shift), spare);
  }
}

/// Two capsules lie along each other if their axes, seen along the normal, stay this close.
bool areAlongside(const Outline& part, const Outline& base, const Vec3& normal, double within) {
  const Vec3 across = normal.cross(base.corners[1] - base.corners[0]);
  return std::all_of(part.corners.begin(), part.corners.end(), [&](const Vec3& corner) {
    return std::abs(across.dot(corner - base.corners[0])) < within * across.norm();
  });
}

/// Marks those of a group with one normal that reach furthest in eight directions across it. The
/// second round favours the deeper ones, so that a body is held both where it touches and where it
/// may come down.
void markOutermost(const std::vector<Touch>& touches, const std::vector<std::size_t>& group,
                   std::vector<bool>& kept) {
  const Vec3& normal = touches[group[0]].normal;
  const Vec3 u = normal.unitOrthogonal(), v = normal.cross(u);
  for (const double weightOfDepth : {0.0, 50.0}) {
    for (const Vec3& axis :
         std::array<Vec3, 4>{u + 0.3 * v, v - 0.3 * u, u - 0.54 * v, v + 0.54 * u}) {
      for (const double side : {1, -1}) {
        const auto score = [&](std::size_t i) {
          return side * axis.dot(touches[i].onA) - (weightOfDepth + 1e-3) * touches[i].gap;
        };
        kept[*std::max_element(group.begin(), group.end(), [&](std::size_t i, std::size_t j) {
          return score(i) < score(j);
        })] = true;
      }
    }
  }
}

}  // namespace

// The part that is more nearly square to the normal is the base, and the other is cut to it.
void ConvexPair::addOverlay(const Vec3& normal, const Vec3& shift,
                            std::vector<Touch>& touches) const {
  thread_local Outline ofA, ofB;
  if (a_.isBall() || b_.isBall()) return;
  a_.leadingPart(-normal, ofA);
  b_.leadingPart(normal, ofB);
  const bool baseIsA = -ofA.normal.dot(normal) > ofB.normal.dot(normal);
  Outline& base = baseIsA ? ofA : ofB;
  Outline& part = baseIsA ? ofB : ofA;
  const Vec3 up = baseIsA ? -normal : normal;
  cutToOutline(part, base, up, baseIsA ? shift : -shift);
  if (base.corners.size() == 2) {
    if (!areAlongside(part, base, up, 0.05 * a_.radius())) return;
    const Vec3 axis = base.corners[1] - base.corners[0];
    base.normal = axis.cross(up).cross(axis).normalized();
  }
  if (base.normal.dot(up) < fairlySquare) return;
  for (const Vec3& corner : part.corners) {
    const double height = base.normal.dot(corner - base.corners[0]) / base.normal.dot(up);
    const Vec3 onCore = baseIsA ? Vec3(corner - height * up) : corner;
    touches.push_back({onCore - a_.radius() * normal, normal, height - a_.radius() - b_.radius()});
  }
}

void ConvexPair::addTouches(const Parting& parting, const Vec3& travel,
                            std::vector<Touch>& touches) const {
  const auto first = static_cast<std::ptrdiff_t>(touches.size());
  const Touch nearest = tip(parting);
  addOverlay(parting.normal, parting.time < 1 ? Vec3(parting.time * travel) : Vec3::Zero(),
             touches);
  // Beyond its outline, a slanting face's plane comes nearer than the face does.
  for (auto touch = touches.begin() + first; touch != touches.end(); ++touch)
    touch->gap = std::max(touch->gap, nearest.gap);
  const auto isAsNear = [&](const Touch& touch) { return touch.gap < nearest.gap + hair_ / 4; };
  if (std::none_of(touches.begin() + first, touches.end(), isAsNear)) touches.push_back(nearest);
}

void thinOut(std::vector<Touch>& touches, std::size_t first, double margin) {
  const auto start = touches.begin() + static_cast<std::ptrdiff_t>(first);
  touches.erase(std::remove_if(start, touches.end(),
                               [&](const Touch& touch) { return !(touch.gap <= margin); }),
                touches.end());
  if (touches.size() - first <= 2) return;

  std::vector<bool> seen(touches.size()), kept(touches.size());
  std::vector<std::size_t> group;
  for (std::size_t i = first; i < touches.size(); ++i) {
    if (seen[i]) continue;
    group.clear();
    for (std::size_t j = i; j < touches.size(); ++j) {
      if (seen[j] || touches[j].normal.dot(touches[i].normal) < sameNormal) continue;
      seen[j] = true;
      group.push_back(j);
    }
    markOutermost(touches, group, kept);
  }
  std::size_t count = first;
  for (std::size_t i = first; i < touches.size(); ++i) {
    if (kept[i]) touches[count++] = touches[i];
  }
  touches.resize(count);
}

}  // namespace tumble::rigid
