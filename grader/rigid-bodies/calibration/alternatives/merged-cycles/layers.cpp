// Bodies that hold each other up share a layer. A layer is the number of bodies strictly below.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

Layers contactLayers(const World& world, const std::vector<Contact>& contacts) {
  const std::size_t count = world.bodies.size();
  std::vector<std::vector<bool>> below(count, std::vector<bool>(count));
  for (const Contact& contact : contacts) {
    const double lift = -contact.normal.dot(world.gravity.normalized());
    if (lift > 0.5) below[contact.a][contact.b] = true;
    if (lift < -0.5) below[contact.b][contact.a] = true;
  }
  for (BodyId via = 0; via < count; ++via) {
    for (BodyId upper = 0; upper < count; ++upper) {
      for (BodyId lower = 0; lower < count && below[upper][via]; ++lower) {
        if (below[via][lower]) below[upper][lower] = true;
      }
    }
  }
  Layers layers(count);
  for (BodyId id = 0; id < count; ++id) {
    std::size_t level = 0;
    for (BodyId other = 0; other < count; ++other)
      level += below[id][other] && !below[other][id] ? 1U : 0U;
    if (!world.bodies[id].fixed) layers[level].push_back(id);
  }
  return layers;
}

}  // namespace tumble::rigid
