// One body to a layer, in order of height.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

Layers contactLayers(const World& world, const std::vector<Contact>& /*contacts*/) {
  Layers layers;
  for (const RigidBody& body : world.bodies) {
    if (!body.fixed) layers.push_back({body.id});
  }
  const auto heightOf = [&](const auto& layer) { return world.bodies[layer[0]].position.y(); };
  std::ranges::sort(layers, {}, heightOf);
  return layers;
}

}  // namespace tumble::rigid
