// stacking.layers (handout section 5.1): what rests on what.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

// A normal must lean at least this far upwards (as a cosine) for its contact to count as support.
constexpr double leastLift = 0.1;

// The contact graph has an arrow from each body to those that it holds up. Fixed bodies are below
// everything, so they are left out.
struct ContactGraph {
  std::vector<std::vector<BodyId>> carries;
  std::vector<int> supports;  // how many arrows lead to each body
};

ContactGraph graphOf(const World& world, const std::vector<Contact>& contacts) {
  const Vec3 up = -world.gravity.normalized();
  const std::size_t size = world.bodies.size();
  ContactGraph graph{std::vector<std::vector<BodyId>>(size), std::vector<int>(size)};
  for (const Contact& contact : contacts) {
    const double lift = contact.normal.dot(up);
    const BodyId upper = lift > 0 ? contact.a : contact.b;
    const BodyId lower = lift > 0 ? contact.b : contact.a;
    if (std::abs(lift) < leastLift) continue;
    if (world.bodies[upper].fixed || world.bodies[lower].fixed) continue;
    graph.carries[lower].push_back(upper);
    ++graph.supports[upper];
  }
  return graph;
}

}  // namespace

// Kahn's topological sort, a layer at a time: the next layer is every body whose supports have all
// been placed. If there is none, the bodies that are left lean on each other in a ring, and the
// lowest of them goes first.
Layers contactLayers(const World& world, const std::vector<Contact>& contacts) {
  ContactGraph graph = graphOf(world, contacts);
  std::vector<BodyId> waiting;
  for (const RigidBody& body : world.bodies) {
    if (!body.fixed) waiting.push_back(body.id);
  }
  const auto isLower = [&](BodyId a, BodyId b) {
    return (world.bodies[a].position - world.bodies[b].position).dot(world.gravity) > 0;
  };

  Layers layers;
  while (!waiting.empty()) {
    std::vector<BodyId> layer;
    for (const BodyId id : waiting) {
      if (graph.supports[id] <= 0) layer.push_back(id);
    }
    if (layer.empty()) layer.push_back(*std::min_element(waiting.begin(), waiting.end(), isLower));
    std::erase_if(waiting,
                  [&](BodyId id) { return std::binary_search(layer.begin(), layer.end(), id); });
    for (const BodyId id : layer) {
      for (const BodyId upper : graph.carries[id]) --graph.supports[upper];
    }
    layers.push_back(layer);
  }
  return layers;
}

}  // namespace tumble::rigid
