#include "base/ragdoll/near_pairs.hpp"

#include <algorithm>
#include <cmath>

namespace tumble::ragdoll {
inline namespace framework {

// Sort and sweep: in the order of their least x, a ball can meet only those that start before it
// ends.
std::vector<BallPair> nearPairs(const std::vector<Ball>& balls, double dt) {
  struct Extent {
    double start;
    double reach;
    Vec3 centre;
    std::size_t ball;
  };
  std::vector<Extent> extents;
  extents.reserve(balls.size());
  for (std::size_t i = 0; i < balls.size(); ++i) {
    const double reach = 1.25 * balls[i].radius + dt * balls[i].velocity.norm();
    const double start = balls[i].position.x() - reach;
    if (std::isfinite(start)) extents.push_back({start, reach, balls[i].position, i});
  }
  std::stable_sort(extents.begin(), extents.end(),
                   [](const Extent& a, const Extent& b) { return a.start < b.start; });

  std::vector<BallPair> pairs;
  for (auto a = extents.begin(); a != extents.end(); ++a) {
    for (auto b = a + 1; b != extents.end() && b->start <= a->start + 2 * a->reach; ++b) {
      const double reach = a->reach + b->reach;
      if ((a->centre - b->centre).squaredNorm() > reach * reach) continue;
      pairs.emplace_back(std::minmax(a->ball, b->ball));
    }
  }
  return pairs;
}

}  // namespace framework
}  // namespace tumble::ragdoll
