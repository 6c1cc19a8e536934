// Layers of the contact graph (5.1).
#include <cstddef>
#include <map>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

namespace {

// Counts a body and all that hold it up, directly or not. A body's count is greater than each
// supporter's, except that the members of a ring share one.
std::size_t foundationSize(const std::vector<std::vector<BodyId>>& supporters, BodyId top) {
  std::vector<bool> seen(supporters.size(), false);
  std::vector<BodyId> found{top};
  seen[top] = true;
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const BodyId below : supporters[found[next]]) {
      if (!seen[below]) found.push_back(below);
      seen[below] = true;
    }
  }
  return found.size();
}

}  // namespace

Layers contactLayers(const World& world, const std::vector<Contact>& contacts) {
  constexpr double leastRise = 0.5 - 1e-9;  // cos 60°
  const Vec3 up = -world.gravity.normalized();
  std::vector<std::vector<BodyId>> supporters(world.bodies.size());
  for (const Contact& contact : contacts) {
    if (world.bodies[contact.a].fixed || world.bodies[contact.b].fixed) continue;
    const double rise = contact.normal.dot(up);
    if (rise >= leastRise) supporters[contact.a].push_back(contact.b);
    if (rise <= -leastRise) supporters[contact.b].push_back(contact.a);
  }

  std::map<std::size_t, std::vector<BodyId>> ranked;
  for (BodyId id = 0; id < world.bodies.size(); ++id) {
    if (!world.bodies[id].fixed) ranked[foundationSize(supporters, id)].push_back(id);
  }
  Layers layers;
  for (const auto& entry : ranked) layers.push_back(entry.second);
  return layers;
}

}  // namespace tumble::rigid
