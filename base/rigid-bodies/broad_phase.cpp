// Space is cut into cubic cells about twice the size of a typical body, and only bodies that share
// a cell are compared. The time taken grows with the number of bodies, not with its square.
#include "base/rigid-bodies/broad_phase.hpp"

#include <algorithm>
#include <cstdint>

namespace tumble::rigid {
inline namespace framework {
namespace {

using Pairs = std::vector<std::pair<BodyId, BodyId>>;
using Cell = Eigen::Array3i;

/// Up to this many bodies, comparing every pair is quicker than building the grid.
constexpr std::size_t fewBodies = 32;
/// A body that spans more cells than this is compared with everything instead.
constexpr double mostCellsPerBody = 64;
/// Cell coordinates are clamped to ±2¹⁹, so that three of them fit one key.
constexpr int cellLimit = 1 << 19;

struct Bounds {
  Eigen::AlignedBox3d box;
  BodyId id;
  bool fixed;
};

Bounds boundsOf(const RigidBody& body, BodyId id, double lookAhead) {
  const Vec3& halfSizes = body.shape.halfSizes();
  Vec3 reach = halfSizes;
  if (body.shape.kind() == Shape::Kind::Box) {
    const double turn = std::min(body.angularVelocity.norm() * lookAhead, 1.0);
    reach = body.rotation.toRotationMatrix().cwiseAbs() * halfSizes;
    reach.array() += turn * halfSizes.norm();
  }
  reach.array() += std::min(0.005, 0.1 * halfSizes.maxCoeff());
  const Vec3 later = body.position + lookAhead * body.velocity;
  return {{body.position.cwiseMin(later) - reach, body.position.cwiseMax(later) + reach},
          id,
          body.fixed};
}

bool mayTouch(const Bounds& a, const Bounds& b) {
  return !(a.fixed && b.fixed) && a.box.intersects(b.box);
}

void addPair(BodyId a, BodyId b, Pairs& pairs) {
  pairs.emplace_back(std::minmax(a, b));
}

void pairWithPlane(const RigidBody& plane, BodyId id, const std::vector<Bounds>& all,
                   Pairs& pairs) {
  const Vec3 normal = plane.rotation * Vec3::UnitY();
  for (const Bounds& bounds : all) {
    const double height = normal.dot(bounds.box.center() - plane.position);
    const double reach = normal.cwiseAbs().dot(bounds.box.sizes()) / 2 + 0.005;
    if (!bounds.fixed && height <= reach) addPair(id, bounds.id, pairs);
  }
}

/// Compares each of the first `count` bounds with all that follow it.
void pairDirectly(const std::vector<Bounds>& all, std::size_t count, Pairs& pairs) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 1; j < all.size(); ++j) {
      if (mayTouch(all[i], all[j])) addPair(all[i].id, all[j].id, pairs);
    }
  }
}

double medianSize(const std::vector<Bounds>& all) {
  std::vector<double> sizes;
  sizes.reserve(all.size());
  for (const Bounds& bounds : all) sizes.push_back(bounds.box.sizes().maxCoeff());
  const auto middle = sizes.begin() + std::ssize(sizes) / 2;
  std::nth_element(sizes.begin(), middle, sizes.end());
  return *middle;
}

Cell cellAt(const Vec3& point, double cellSize) {
  return (point.array() / cellSize).floor().max(-cellLimit).min(cellLimit).cast<int>();
}

std::int64_t keyOf(const Cell& cell) {
  constexpr std::int64_t stride = std::int64_t{4} * cellLimit;
  return (cell.x() * stride + cell.y()) * stride + cell.z();
}

void pairInGrid(const std::vector<Bounds>& all, double cellSize, Pairs& pairs) {
  std::vector<std::pair<std::int64_t, const Bounds*>> entries;
  for (const Bounds& bounds : all) {
    const Cell low = cellAt(bounds.box.min(), cellSize);
    const Cell high = cellAt(bounds.box.max(), cellSize);
    for (int x = low.x(); x <= high.x(); ++x) {
      for (int y = low.y(); y <= high.y(); ++y) {
        for (int z = low.z(); z <= high.z(); ++z) entries.emplace_back(keyOf({x, y, z}), &bounds);
      }
    }
  }
  std::sort(entries.begin(), entries.end());
  for (auto first = entries.begin(); first != entries.end(); ++first) {
    const auto& [key, a] = *first;
    for (auto second = first + 1; second != entries.end() && second->first == key; ++second) {
      const Bounds* b = second->second;
      // Two bodies may share several cells. The one with the overlap's lowest corner reports them.
      if (mayTouch(*a, *b) && keyOf(cellAt(a->box.min().cwiseMax(b->box.min()), cellSize)) == key) {
        addPair(a->id, b->id, pairs);
      }
    }
  }
}

}  // namespace

Pairs overlappingBounds(const std::vector<RigidBody>& bodies, double lookAhead) {
  std::vector<Bounds> all;
  all.reserve(bodies.size());
  for (BodyId id = 0; id < bodies.size(); ++id) {
    const Shape::Kind kind = bodies[id].shape.kind();
    if (kind != Shape::Kind::Sphere && kind != Shape::Kind::Box) continue;
    const Bounds bounds = boundsOf(bodies[id], id, lookAhead);
    if (bounds.box.sizes().allFinite()) all.push_back(bounds);
  }

  Pairs pairs;
  for (BodyId id = 0; id < bodies.size(); ++id) {
    if (bodies[id].shape.kind() == Shape::Kind::Plane) pairWithPlane(bodies[id], id, all, pairs);
  }
  if (all.size() <= fewBodies) {
    pairDirectly(all, all.size(), pairs);
  } else {
    const double cellSize = std::max(2 * medianSize(all), 1e-9);
    const auto small = std::partition(all.begin(), all.end(), [&](const Bounds& bounds) {
      return (bounds.box.sizes().array() / cellSize + 1).prod() > mostCellsPerBody;
    });
    pairDirectly(all, static_cast<std::size_t>(small - all.begin()), pairs);
    all.erase(all.begin(), small);
    pairInGrid(all, cellSize, pairs);
  }
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

}  // namespace framework
}  // namespace tumble::rigid
