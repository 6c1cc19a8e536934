#include "neighbours.hpp"

namespace tumble::rigid {
namespace {

constexpr double spareRoom = 0.2;  // of a body's size
constexpr double spareSteps = 2;   // of its travel

Eigen::AlignedBox3d boxAround(const Path& path, double steps, double room) {
  const Solid& solid = path.solid;
  Vec3 reach = solid.half;
  if (solid.kind == Shape::Kind::Box) reach = solid.axes.cwiseAbs() * solid.half;
  reach.array() += path.skin + std::min(path.swing, solid.half.norm()) + room;
  const Vec3 end = solid.centre + steps * path.travel;
  return {solid.centre.cwiseMin(end) - reach, solid.centre.cwiseMax(end) + reach};
}

int rankOf(const Path& path) {
  return path.solid.kind == Shape::Kind::Box ? 0 : path.solid.kind == Shape::Kind::Sphere ? 1 : 2;
}

std::pair<BodyId, BodyId> idsOf(const NearPair& pair) {
  return std::minmax(pair.a, pair.b);
}

}  // namespace

void Neighbours::update(World& world, const std::vector<Path>& paths) {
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
    if (rankOf(paths[a]) > rankOf(paths[b])) std::swap(a, b);
    if (!(rankOf(paths[a]) == 0 ? world.uses.boxes : world.uses.spheres)) continue;
    keepOldBefore(ids);
    const NearPair fresh{static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b)};
    pairs.push_back(old != before.end() && idsOf(*old) == ids ? *old : fresh);
  }
  keepOldBefore({paths.size(), 0});
}

}  // namespace tumble::rigid
