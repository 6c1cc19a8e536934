#include <algorithm>
#include <cmath>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Neither is needed: the springs hold the joints.
void solveJointVelocities(World&, double) {
  notAttempted("joints.solve");
}

void projectJointPositions(World&, double) {
  notAttempted("joints.solve");
}

}  // namespace tumble::rigid
