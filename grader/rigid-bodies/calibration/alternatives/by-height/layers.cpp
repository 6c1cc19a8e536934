// One body to a layer, in order of height.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

Layers contactLayers(const World& world, const std::vector<Contact>& /*contacts*/) {
  Layers layers;
  for (const RigidBody& body : world.bodies) {
    if (!body.fixed) layers.push_back({body.id});
  }
  std::sort(layers.begin(), layers.end(), [&](const auto& a, const auto& b) {
    return world.bodies[a[0]].position.y() < world.bodies[b[0]].position.y();
  });
  return layers;
}

}  // namespace tumble::rigid
