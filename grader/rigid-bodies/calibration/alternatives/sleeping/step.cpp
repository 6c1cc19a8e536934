// Collides between the two updates, and lets a body sleep once it has been slow for half a second.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

struct Nap {
  double quietTime = 0;
};

}  // namespace

void step(World& world, double dt) {
  world.updateVelocities(dt);
  world.resolveCollisions(dt);
  world.propagateShocks(dt);
  world.enforceJoints(dt);
  for (RigidBody& body : world.bodies) {
    double& quietTime = body.stash.get<Nap>().quietTime;
    const bool slow = body.velocity.norm() < 0.01 && body.angularVelocity.norm() < 0.05;
    quietTime = slow ? quietTime + dt : 0;
    if (quietTime > 0.5) body.velocity = body.angularVelocity = Vec3::Zero();
  }
  world.updatePositions(dt);
  world.correctJoints(dt);
}

}  // namespace tumble::rigid
