// Two boxes are apart exactly when there is a gap along one of 15 axes: the normal of a face, or
// the cross product of two edges. The axis with the widest gap gives the contact's normal. For a
// face, the other box's nearest face is cut to its outline; two edges meet at one point.
#include <array>

#include "touch.hpp"

namespace tumble::rigid {
namespace {

constexpr double leastBulge = 0.03;    // of the smaller box's size
constexpr double nearlySquare = 0.97;  // a cosine

struct Axis {
  double gap = -HUGE_VAL;
  int ofA = 0;  // the face's normal, or the edge's direction
  int ofB = 0;
};

// Four corners, and at most one more for each of four cuts; rounding may double some.
struct Polygon {
  std::array<Vec3, 16> corners;
  std::size_t count = 0;

  void add(const Vec3& corner) {
    if (count < corners.size()) corners[count++] = corner;
  }
};

// `turn` and `offset` are b's axes and centre in a's space.
Axis widestEdgeGap(const Vec3& halfA, const Vec3& halfB, const Mat3& turn, const Vec3& offset,
                   double toBeat) {
  const Mat3 spread = turn.cwiseAbs();
  Axis widest{toBeat};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      const double squaredSine = 1 - turn(i, j) * turn(i, j);
      if (squaredSine < 1e-6) continue;  // parallel edges give no axis
      const int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
      const double centres = std::abs(offset[i2] * turn(i1, j) - offset[i1] * turn(i2, j));
      const double reach = halfA[i1] * spread(i2, j) + halfA[i2] * spread(i1, j) +
                           halfB[j1] * spread(i, j2) + halfB[j2] * spread(i, j1);
      const double scaled = centres - reach;  // the gap, times the sine
      if (scaled * std::abs(scaled) <= widest.gap * std::abs(widest.gap) * squaredSine) continue;
      widest = {scaled / std::sqrt(squaredSine), i, j};
    }
  }
  return widest;
}

// The middle of the edge along `axis` that reaches furthest in `direction`.
Vec3 leadingEdge(const Solid& box, int axis, const Vec3& direction) {
  Vec3 middle = (box.axes.transpose() * direction).cwiseSign().cwiseProduct(box.half);
  middle[axis] = 0;
  return box.worldFromLocal(middle);
}

Touch edgeOnEdge(const Solid& a, const Solid& b, const Axis& axis) {
  const Vec3 alongA = a.axes.col(axis.ofA);
  const Vec3 alongB = b.axes.col(axis.ofB);
  Vec3 normal = alongA.cross(alongB).normalized();
  if (normal.dot(a.centre - b.centre) < 0) normal = -normal;
  const Vec3 middle = leadingEdge(a, axis.ofA, -normal);
  // The point of a's edge in the plane that holds b's edge and the normal.
  const Vec3 across = normal.cross(alongB);
  const double along = across.dot(leadingEdge(b, axis.ofB, normal) - middle) / across.dot(alongA);
  const double end = a.half[axis.ofA];
  return {middle + std::clamp(along, -end, end) * alongA, normal, axis.gap};
}

// The face of `box` that looks most against `normal`, in the space of `owner`.
Polygon opposingFace(const Solid& owner, const Solid& box, const Vec3& normal) {
  const Vec3 facing = box.axes.transpose() * normal;
  Eigen::Index axis = 0;
  facing.cwiseAbs().maxCoeff(&axis);
  const Mat3 arms = owner.axes.transpose() * box.axes * box.half.asDiagonal();
  const Vec3 middle =
      owner.localFromWorld(box.centre) - std::copysign(1.0, facing[axis]) * arms.col(axis);
  const Vec3 u = arms.col((axis + 1) % 3);
  const Vec3 v = arms.col((axis + 2) % 3);
  return {{middle + u + v, middle - u + v, middle - u - v, middle + u - v}, 4};
}

// Keeps the part where sign · point[axis] ≤ limit (Sutherland and Hodgman).
void cut(const Polygon& whole, int axis, double sign, double limit, Polygon& kept) {
  kept.count = 0;
  for (std::size_t i = 0, before = whole.count - 1; i < whole.count; before = i++) {
    const Vec3& from = whole.corners[before];
    const Vec3& to = whole.corners[i];
    const double fromOut = sign * from[axis] - limit;
    const double toOut = sign * to[axis] - limit;
    if ((fromOut > 0) != (toOut > 0)) kept.add(from + fromOut / (fromOut - toOut) * (to - from));
    if (toOut <= 0) kept.add(to);
  }
}

// Two faces that are almost in line meet in up to eight corners, of which four would do. This drops
// those that stand out from their neighbours by less than `bulge`.
void dropFlatCorners(Polygon& face, double bulge) {
  for (std::size_t i = 0; i < face.count && face.count > 4;) {
    const Vec3& before = face.corners[(i == 0 ? face.count : i) - 1];
    const Vec3 chord = face.corners[i + 1 == face.count ? 0 : i + 1] - before;
    if (chord.cross(face.corners[i] - before).squaredNorm() > bulge * bulge * chord.squaredNorm()) {
      ++i;
    } else {
      std::copy_n(&face.corners[i] + 1, --face.count - i, &face.corners[i]);
    }
  }
}

// The points of `other` over a face of `owner`, once `other` has slid by `shift`. The outline is
// drawn in by a hair, so that a box does not catch on a neighbour that is flush with it.
template <class Report>
void clipToFace(const Solid& owner, int axis, const Solid& other, const Vec3& shift, double hair,
                const Report& report) {
  const double side = std::copysign(1.0, owner.axes.col(axis).dot(other.centre - owner.centre));
  const Vec3 normal = side * owner.axes.col(axis);
  const Vec3 slide = owner.axes.transpose() * shift;
  Polygon face = opposingFace(owner, other, normal);
  Polygon halfCut;
  for (const int across : {(axis + 1) % 3, (axis + 2) % 3}) {
    cut(face, across, 1, owner.half[across] - hair - slide[across], halfCut);
    cut(halfCut, across, -1, owner.half[across] - hair + slide[across], face);
  }
  dropFlatCorners(face, leastBulge * std::min(owner.size, other.size));
  for (std::size_t i = 0; i < face.count; ++i) {
    const Vec3& corner = face.corners[i];
    report(Touch{owner.worldFromLocal(corner), normal, side * corner[axis] - owner.half[axis]});
  }
}

}  // namespace

double findBoxTouches(const Solid& a, const Solid& b, double margin, const Vec3& travel,
                      std::vector<Touch>& touches) {
  const Mat3 turn = a.axes.transpose() * b.axes;
  const Vec3 offset = a.localFromWorld(b.centre);
  const Vec3 gapsOfA = offset.cwiseAbs() - a.half - turn.cwiseAbs() * b.half;
  const Vec3 gapsOfB =
      (turn.transpose() * offset).cwiseAbs() - b.half - turn.cwiseAbs().transpose() * a.half;
  Axis face;
  face.gap = std::max(gapsOfA.maxCoeff(&face.ofA), gapsOfB.maxCoeff(&face.ofB));
  if (face.gap > margin) return face.gap;
  const double hair = slopFor(std::min(a.size, b.size)) / 4;
  const Axis edge = widestEdgeGap(a.half, b.half, turn, offset, face.gap);
  if (edge.gap > margin) return edge.gap;

  const std::size_t first = touches.size();
  const auto addFacePoints = [&](bool ofA, const Vec3& shift) {
    const auto add = [&](const Touch& touch) {
      if (touch.gap > margin) return;
      touches.push_back(ofA ? Touch{touch.onB(), -touch.normal, touch.gap} : touch);
    };
    ofA ? clipToFace(a, face.ofA, b, -shift, hair, add)
        : clipToFace(b, face.ofB, a, shift, hair, add);
  };

  // Near ties go to a face, and to b's, so that the choice does not flicker.
  if (edge.gap > face.gap + hair) {
    const Touch crossing = edgeOnEdge(a, b, edge);
    // If a face is nearly square to the normal, the boxes may rock onto it within the step.
    const double squareA = (a.axes.transpose() * crossing.normal).cwiseAbs().maxCoeff(&face.ofA);
    const double squareB = (b.axes.transpose() * crossing.normal).cwiseAbs().maxCoeff(&face.ofB);
    if (std::max(squareA, squareB) > nearlySquare) addFacePoints(squareA > squareB, Vec3::Zero());
    // The crossing is among the face's points already, but with the face's normal.
    const auto isCrossing = [&](const Touch& touch) {
      return (touch.onA - crossing.onA).norm() < std::abs(edge.gap) + 8 * hair ||
             touch.gap < edge.gap - hair;
    };
    const auto added = touches.begin() + static_cast<std::ptrdiff_t>(first);
    touches.erase(std::remove_if(added, touches.end(), isCrossing), touches.end());
    touches.push_back(crossing);
    return edge.gap;
  }
  const bool faceOfA = gapsOfA[face.ofA] > gapsOfB[face.ofB] + hair;
  addFacePoints(faceOfA, Vec3::Zero());
  // A box that comes in at a slant is not over the face yet. Look where it will come down.
  const double descent =
      std::abs(travel.dot(faceOfA ? a.axes.col(face.ofA) : b.axes.col(face.ofB)));
  if (touches.size() == first && face.gap > 4 * hair && descent > face.gap) {
    addFacePoints(faceOfA, face.gap / descent * travel);
  }
  return face.gap;
}

}  // namespace tumble::rigid
