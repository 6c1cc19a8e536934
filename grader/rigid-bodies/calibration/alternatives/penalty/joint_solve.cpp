// The springs hold the joints, so these stay as stubs.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

void solveJointVelocities(World& /*world*/, double /*dt*/) {
  notAttempted("joints.solve");
}

void projectJointPositions(World& /*world*/, double /*dt*/) {
  notAttempted("joints.solve");
}

}  // namespace tumble::rigid
