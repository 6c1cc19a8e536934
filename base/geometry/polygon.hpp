// Cutting a convex polygon with a plane (Sutherland and Hodgman).
#pragma once

#include <vector>

#include "base/physics/math.hpp"

namespace tumble {
inline namespace framework {

/// Keeps the part where normal · p ≤ limit. The polygon may also be a segment or a point. `spare`
/// is room to work in, which a caller can use again.
inline void cutPolygon(std::vector<Vec3>& corners, const Vec3& normal, double limit,
                       std::vector<Vec3>& spare) {
  spare.clear();
  for (std::size_t i = 0, before = corners.size() - 1; i < corners.size(); before = i++) {
    const Vec3& from = corners[before];
    const Vec3& to = corners[i];
    const double fromOut = normal.dot(from) - limit;
    const double toOut = normal.dot(to) - limit;
    const bool isSide = corners.size() > 2 || i == 1;  // a segment has one, not two
    if (isSide && (fromOut > 0) != (toOut > 0))
      spare.emplace_back(from + fromOut / (fromOut - toOut) * (to - from));
    if (toOut <= 0) spare.push_back(to);
  }
  corners.swap(spare);
}

}  // namespace framework
}  // namespace tumble
