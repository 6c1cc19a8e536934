// Task joints.solve, handout section 4.3. Write either or both of these, or neither if
// `applyJointForce` holds your joints. The joints are `world.joints`, and a joint's bodies are
// `world.bodies[joint.a]` and `world.bodies[joint.b]`. Either may be fixed. `dt` is in seconds.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Runs between the two updates. Apply impulses so that the anchors of each joint move together, and
// so that any gap between them closes.
void solveJointVelocities(World& world, double dt) {
  notAttempted("joints.solve");
}

// Runs after the position update. Move and turn the bodies until each joint is closed. If you write
// only this one, change their velocities to match.
void projectJointPositions(World& world, double dt) {
  notAttempted("joints.solve");
}

}  // namespace tumble::rigid
