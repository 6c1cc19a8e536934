// Space is cut into cubic cells about twice the size of a typical body, and only bodies that share
// a cell are compared. The time taken grows with the number of bodies, not with its square.
#include "base/rigid-bodies/broad_phase.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <numeric>

#include "base/rigid-bodies/mesh.hpp"

namespace tumble::rigid {
inline namespace framework {
namespace {

using Pairs = std::vector<std::pair<BodyId, BodyId>>;
using Cell = Eigen::Array3i;

/// Up to this many bodies, comparing every pair is quicker than building the grid.
constexpr std::size_t fewBodies = 32;
/// A body that spans more cells than this is compared with everything instead.
constexpr double mostCellsPerBody = 64;
/// Cell coordinates are clamped to ±2¹⁹, so that they fit an int.
constexpr int cellLimit = 1 << 19;

struct Bounds {
  Eigen::AlignedBox3d box;
  BodyId id;
  bool fixed;
  bool moved;
};

Eigen::AlignedBox3d sweptBox(const RigidBody& body, double lookAhead) {
  const Vec3& halfSizes = body.shape.halfSizes();
  Vec3 reach = halfSizes;
  if (body.shape.kind() != Shape::Kind::Sphere) {
    const double turn = std::min(body.angularVelocity.norm() * lookAhead, 1.0);
    reach = body.rotation.toRotationMatrix().cwiseAbs() * halfSizes;
    reach.array() += turn * halfSizes.norm();
  }
  reach.array() += std::min(0.005, 0.1 * halfSizes.maxCoeff());
  const Vec3 later = body.position + lookAhead * body.velocity;
  return {body.position.cwiseMin(later) - reach, body.position.cwiseMax(later) + reach};
}

bool mayTouch(const Bounds& a, const Bounds& b) {
  // One comparison, and not six: the processor cannot foresee any of them.
  const double overlap =
      (a.box.max().cwiseMin(b.box.max()) - a.box.min().cwiseMax(b.box.min())).minCoeff();
  return overlap >= 0 && !(a.fixed && b.fixed) && (a.moved || b.moved);
}

void pairWithPlane(const RigidBody& plane, BodyId id, bool moved, const std::vector<Bounds>& all,
                   Pairs& pairs) {
  const Vec3 normal = plane.rotation * Vec3::UnitY();
  for (const Bounds& bounds : all) {
    if (bounds.fixed || !(moved || bounds.moved)) continue;
    const double height = normal.dot(bounds.box.center() - plane.position);
    const double reach = normal.cwiseAbs().dot(bounds.box.sizes()) / 2 + 0.005;
    if (height <= reach) pairs.emplace_back(std::minmax(id, bounds.id));
  }
}

void pairWithMesh(const Mesh& mesh, BodyId id, bool moved, const std::vector<Bounds>& all,
                  Pairs& pairs) {
  for (const Bounds& bounds : all) {
    if (!bounds.fixed && (moved || bounds.moved) && mesh.mayMeet(bounds.box))
      pairs.emplace_back(std::minmax(id, bounds.id));
  }
}

/// Compares each of the first `count` bounds with all that follow it.
void pairDirectly(const std::vector<Bounds>& all, std::size_t count, Pairs& pairs) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i + 1; j < all.size(); ++j) {
      if (mayTouch(all[i], all[j])) pairs.emplace_back(std::minmax(all[i].id, all[j].id));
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

Cell cellAt(const Vec3& point, double cellsPerMetre) {
  return ((point.array() * cellsPerMetre).max(-cellLimit).min(cellLimit) + cellLimit).cast<int>();
}

/// The cells that a body's box reaches into.
struct Span {
  Cell low, high;

  template <class Visit>
  void forEachCell(const Visit& visit) const {
    for (int y = low.y(); y <= high.y(); ++y) {
      for (int z = low.z(); z <= high.z(); ++z) {
        for (int x = low.x(); x <= high.x(); ++x) visit(Cell(x, y, z));
      }
    }
  }
};

/// The cells share a table of buckets, in which a row along x stays together.
std::size_t bucketOf(const Cell& cell, std::size_t buckets) {
  const Eigen::Array<std::size_t, 3, 1> place = cell.cast<std::size_t>();
  return (place.x() + 73856093 * place.y() + 19349663 * place.z()) & (buckets - 1);
}

/// The first `count` bounds go into the grid, and every body is compared with those before it.
void pairInGrid(const std::vector<Bounds>& all, std::size_t count, double cellSize, Pairs& pairs) {
  const auto spanOf = [&](std::size_t i) {
    return Span{cellAt(all[i].box.min(), 1 / cellSize), cellAt(all[i].box.max(), 1 / cellSize)};
  };
  // A counting sort: the bodies of bucket b are members[starts[b]] up to members[starts[b + 1]].
  const std::size_t buckets = std::bit_ceil(2 * all.size());
  std::vector<std::uint32_t> starts(buckets + 1);
  for (std::size_t i = 0; i < count; ++i) {
    spanOf(i).forEachCell([&](const Cell& cell) { ++starts[bucketOf(cell, buckets)]; });
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> members(starts.back());
  for (auto i = static_cast<std::uint32_t>(count); i-- > 0;) {
    spanOf(i).forEachCell(
        [&](const Cell& cell) { members[--starts[bucketOf(cell, buckets)]] = i; });
  }

  // Two bodies may share several buckets, but are paired once.
  std::vector<std::size_t> lastPaired(count, 0);
  for (std::size_t i = 0; i < all.size(); ++i) {
    spanOf(i).forEachCell([&](const Cell& cell) {
      const std::size_t bucket = bucketOf(cell, buckets);
      for (std::size_t at = starts[bucket]; at < starts[bucket + 1] && members[at] < i; ++at) {
        const std::size_t j = members[at];
        if (mayTouch(all[i], all[j]) && std::exchange(lastPaired[j], i) != i) {
          pairs.emplace_back(std::minmax(all[i].id, all[j].id));
        }
      }
    });
  }
}

/// Two counting sorts, by the second id and then by the first.
void sortPairs(Pairs& pairs, std::size_t ids) {
  Pairs sorted(pairs.size());
  for (const auto id : {&Pairs::value_type::second, &Pairs::value_type::first}) {
    std::vector<std::size_t> starts(ids + 1);
    for (const auto& pair : pairs) ++starts[pair.*id + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const auto& pair : pairs) sorted[starts[pair.*id]++] = pair;
    pairs.swap(sorted);
  }
}

}  // namespace

Pairs overlappingBounds(const std::vector<RigidBody>& bodies, double lookAhead) {
  std::vector<Eigen::AlignedBox3d> boxes;
  boxes.reserve(bodies.size());
  for (const RigidBody& body : bodies) boxes.push_back(sweptBox(body, lookAhead));
  return overlappingBounds(bodies, boxes, std::vector(bodies.size(), true));
}

Pairs overlappingBounds(const std::vector<RigidBody>& bodies,
                        const std::vector<Eigen::AlignedBox3d>& boxes,
                        const std::vector<bool>& moved) {
  std::vector<Bounds> all;
  all.reserve(bodies.size());
  for (BodyId id = 0; id < bodies.size(); ++id) {
    const Shape::Kind kind = bodies[id].shape.kind();
    if (kind == Shape::Kind::None || kind == Shape::Kind::Plane || kind == Shape::Kind::Mesh)
      continue;
    const Bounds bounds{boxes.at(id), id, bodies[id].fixed, moved.at(id)};
    if (bounds.box.sizes().allFinite()) all.push_back(bounds);
  }

  Pairs pairs;
  for (BodyId id = 0; id < bodies.size(); ++id) {
    if (bodies[id].shape.kind() == Shape::Kind::Plane) {
      pairWithPlane(bodies[id], id, moved.at(id), all, pairs);
    } else if (bodies[id].shape.kind() == Shape::Kind::Mesh) {
      pairWithMesh(bodies[id].shape.mesh(), id, moved.at(id), all, pairs);
    }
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
    const auto still =
        std::partition(all.begin(), all.end(), [](const Bounds& bounds) { return bounds.moved; });
    pairInGrid(all, static_cast<std::size_t>(still - all.begin()), cellSize, pairs);
  }
  sortPairs(pairs, bodies.size());
  return pairs;
}

}  // namespace framework
}  // namespace tumble::rigid
