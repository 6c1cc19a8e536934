#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Sort by height, one body per layer.
Layers contactLayers(const World& world, const std::vector<Contact>&) {
  std::vector<BodyId> ids;
  for (BodyId i = 0; i < world.bodies.size(); i++) {
    if (!world.bodies[i].fixed) ids.push_back(i);
  }
  std::sort(ids.begin(), ids.end(), [&](BodyId p, BodyId q) {
    return world.bodies[p].position.y() < world.bodies[q].position.y();
  });
  Layers out;
  for (BodyId i : ids) out.push_back(std::vector<BodyId>(1, i));
  return out;
}

}  // namespace tumble::rigid
