// An island is a group of bodies that constraints connect. A fixed body connects nothing.
//
// The order within an island is that of a breadth-first search from a far end, reversed (Cuthill
// and McKee). Neighbours are then at most a cross-section apart: one place in a tower or a chain.
#pragma once

#include <numeric>

#include "constraint.hpp"

namespace tumble::rigid {

struct Island {
  std::vector<std::size_t> bodies;  ///< in an order that keeps neighbours close together
  std::vector<int> firstNeighbour;  ///< for each place in that order, the least place that it meets
  Constraints constraints;

  double length = 0;        ///< how many bodies lie on the way from one end to the other
  double height = 0;        ///< the same from a fixed body to the furthest; 0 if it touches none
  double squaredWidth = 0;  ///< the mean of (place − firstNeighbour)²
  double mass = 0, lightest = INFINITY, heaviest = 0;
  double speed = 0;  ///< of its fastest body
  bool jointed = false;
};

struct Islands {
  std::vector<Island> all;
  std::vector<int> places;  ///< of each body in its island; −1 if it is in none
};

// The constraints of body i are links[starts[i]] up to links[starts[i + 1]].
struct Graph {
  std::vector<std::size_t> starts;
  Constraints links;
};

inline Graph graphOf(const Movers& movers, const Constraints& constraints) {
  const auto forEachEnd = [&](const auto& visit) {
    for (Constraint* c : constraints) {
      if (movers.all[c->a].inverseMass > 0) visit(c->a, c);
      if (movers.all[c->b].inverseMass > 0) visit(c->b, c);
    }
  };
  Graph graph{std::vector<std::size_t>(movers.all.size() + 1), {}};
  forEachEnd([&](std::size_t id, Constraint*) { ++graph.starts[id]; });
  std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
  graph.links.resize(graph.starts.back());
  forEachEnd([&](std::size_t id, Constraint* c) { graph.links[--graph.starts[id]] = c; });
  return graph;
}

// Adds to `found` all that it leads to, nearest first. Each one's distance goes into `levels`.
inline std::vector<std::size_t> searchFrom(std::vector<std::size_t> found, const Graph& graph,
                                           std::vector<int>& levels) {
  for (const std::size_t id : found) levels[id] = 0;
  for (std::size_t next = 0; next < found.size(); ++next) {
    const std::size_t id = found[next];
    for (std::size_t link = graph.starts[id]; link < graph.starts[id + 1]; ++link) {
      const std::size_t other = graph.links[link]->a + graph.links[link]->b - id;
      if (levels[other] >= 0 || graph.starts[other] == graph.starts[other + 1]) continue;
      levels[other] = levels[id] + 1;
      found.push_back(other);
    }
  }
  return found;
}

// Each constraint is taken at the later of its bodies, when both have their places.
inline void fillIn(Island& island, const Movers& movers, const Graph& graph,
                   std::vector<int>& places) {
  for (const std::size_t id : island.bodies) {
    const int place = places[id] = static_cast<int>(island.firstNeighbour.size());
    int first = place;
    for (std::size_t link = graph.starts[id]; link < graph.starts[id + 1]; ++link) {
      const std::size_t other = graph.links[link]->a + graph.links[link]->b - id;
      if (places[other] >= 0) first = std::min(first, places[other]);
      if (places[other] >= 0 || movers.all[other].inverseMass == 0) {
        island.constraints.push_back(graph.links[link]);
        island.jointed = island.jointed || graph.links[link]->isJoint();
      }
    }
    island.firstNeighbour.push_back(first);
    island.squaredWidth += std::pow(place - first, 2) / static_cast<double>(island.bodies.size());
    const double mass = 1 / movers.all[id].inverseMass;
    island.speed = std::max(island.speed, movers.all[id].velocity.norm());
    island.mass += mass;
    island.lightest = std::min(island.lightest, mass);
    island.heaviest = std::max(island.heaviest, mass);
  }
}

inline Islands findIslands(const Movers& movers, const Constraints& constraints) {
  const Graph graph = graphOf(movers, constraints);
  Islands islands{{}, std::vector<int>(movers.all.size(), -1)};
  std::vector<int> trialLevels = islands.places;
  std::vector<int> levels = islands.places;
  std::vector<int> heights = islands.places;
  std::vector<std::size_t> grounded;
  for (const Constraint* c : constraints) {
    if (movers.all[c->a].inverseMass == 0) grounded.push_back(c->b);
    if (movers.all[c->b].inverseMass == 0) grounded.push_back(c->a);
  }
  searchFrom(grounded, graph, heights);

  for (std::size_t id = 0; id < levels.size(); ++id) {
    if (levels[id] >= 0 || graph.starts[id] == graph.starts[id + 1]) continue;
    Island& island = islands.all.emplace_back();
    island.bodies = searchFrom({searchFrom({id}, graph, trialLevels).back()}, graph, levels);
    island.length = levels[island.bodies.back()] + 1;
    for (const std::size_t body : island.bodies) {
      island.height = std::max(island.height, heights[body] + 1.0);
    }
    std::reverse(island.bodies.begin(), island.bodies.end());
    fillIn(island, movers, graph, islands.places);
  }
  return islands;
}

}  // namespace tumble::rigid
