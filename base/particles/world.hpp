// A system of particles, and the step that calls a solution's hooks.
#pragma once

#include <vector>

#include "base/particles/obstacles.hpp"
#include "base/particles/triangle_tree.hpp"
#include "base/physics/stub_log.hpp"

namespace tumble::particles {

class World {
 public:
  explicit World(Obstacles obstacles = {});

  std::vector<Particle> particles;
  std::vector<Link> links;
  std::vector<Triangle> sails;  ///< the triangles that the air acts on
  Vec3 gravity = Vec3::Zero();
  Air air;
  double drag = 0;  ///< 1/s: each particle feels the force −drag m v
  std::size_t sweeps = 1;

  /// A hook that is not written yet is skipped.
  void step(double dt);

  /// Pushes each particle out of each obstacle, with the hooks of the part `contacts`.
  void keepOut();

  const StubLog& stubs() const { return stubs_; }
  std::size_t keepOutCalls() const { return keepOutCalls_; }

 private:
  void gatherForces(double dt);

  Obstacles obstacles_;
  std::vector<TriangleTree> trees_;  ///< one for each mesh
  StubLog stubs_;
  std::size_t keepOutCalls_ = 0;
};

}  // namespace tumble::particles
