// The pairs of bodies that are near each other. Each body gets a roomy box, and the broad phase
// looks for its neighbours again only when it is about to leave that box.
#pragma once

#include <cstdint>

#include "touch.hpp"

namespace tumble::rigid {

constexpr double spareRoom = 0.2;  // of a body's size
constexpr double spareSteps = 2;   // of its travel

/// All that a survey reads of a body, with how it is expected to move in the coming step.
struct Path {
  Vec3 travel;          ///< of its centre
  double swing;         ///< the most that turning can move its surface
  double reach = 0;     ///< the two together
  double skin = 0;      ///< room for what its velocity does not foretell
  double odometer = 0;  ///< no point of its surface has come further than this, all told
  double friction, restitution;
  Solid solid;
};

struct NearPair {
  std::uint32_t a, b;                  ///< in the order that `findTouches` takes
  std::uint32_t first = 0, count = 0;  ///< its contact points
  double distance = 0;                 ///< at least, when it was last tested
  double odometers = -HUGE_VAL;        ///< the sum of the two at that time
};

inline Eigen::AlignedBox3d boxAround(const Path& path, double steps, double room) {
  const Solid& solid = path.solid;
  Vec3 reach = solid.half;
  if (solid.hasCorners()) reach = solid.axes.cwiseAbs() * solid.half;
  reach.array() += path.skin + std::min(path.swing, solid.half.norm()) + room;
  const Vec3 end = solid.centre + steps * path.travel;
  return {solid.centre.cwiseMin(end) - reach, solid.centre.cwiseMax(end) + reach};
}

inline std::pair<BodyId, BodyId> idsOf(const NearPair& pair) {
  return std::minmax(pair.a, pair.b);
}

/// Capsules, hulls and meshes collide in any scene that has them.
inline bool isUsed(const World& world, BodyId a, BodyId b) {
  const Shape::Kind first = world.bodies[a].shape.kind();
  if (std::max(first, world.bodies[b].shape.kind()) > Shape::Kind::Plane) return true;
  return first == Shape::Kind::Box ? world.uses.boxes : world.uses.spheres;
}

class Neighbours {
 public:
  std::vector<NearPair> pairs;

  /// A pair that stays keeps what it holds.
  void update(World& world, const std::vector<Path>& paths) {
    if (std::exchange(joints_, world.joints.size()) != world.joints.size()) rooms_.clear();
    rooms_.resize(paths.size());  // a new one is empty
    std::vector<bool> moved(paths.size());
    for (BodyId id = 0; id < paths.size(); ++id) {
      const Path& path = paths[id];
      if (rooms_[id].contains(boxAround(path, 1, 0))) continue;
      rooms_[id] = boxAround(path, 1 + spareSteps, spareRoom * path.solid.half.minCoeff());
      moved[id] = true;
    }
    if (std::find(moved.begin(), moved.end(), true) == moved.end()) return;

    // Both lists are in the order of their ids, and so is the one that they merge into.
    const auto found = world.pairsWithin(rooms_, moved);
    const std::vector<NearPair> before = std::exchange(pairs, {});
    const auto stays = [&](const NearPair& pair) { return !moved[pair.a] && !moved[pair.b]; };
    pairs.reserve(found.size() +
                  static_cast<std::size_t>(std::count_if(before.begin(), before.end(), stays)));
    auto old = before.begin();
    const auto keepOldBefore = [&](const std::pair<BodyId, BodyId>& ids) {
      for (; old != before.end() && idsOf(*old) < ids; ++old) {
        if (stays(*old)) pairs.push_back(*old);
      }
    };
    for (const auto& ids : found) {
      auto [a, b] = ids;
      if (rankOf(paths[a].solid) > rankOf(paths[b].solid)) std::swap(a, b);
      if (!isUsed(world, a, b)) continue;
      keepOldBefore(ids);
      const NearPair fresh{static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)};
      pairs.push_back(old != before.end() && idsOf(*old) == ids ? *old : fresh);
    }
    keepOldBefore({paths.size(), 0});
  }

  /// Whether it may have come to others than its pairs.
  bool hasLeftItsRoom(const RigidBody& body) const {
    return !rooms_[body.id].contains(body.position);
  }

 private:
  std::vector<Eigen::AlignedBox3d> rooms_;
  std::size_t joints_ = 0;
};

}  // namespace tumble::rigid
