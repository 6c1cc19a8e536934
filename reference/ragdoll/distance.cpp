// links.distance (handout section 1.1): a child stays within reach of its parent.
#include <algorithm>

#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// With n the direction from parent to child, e the distance less the nearest allowed one, and
// w = 1 / m:
//
//   Δp = e n wp / (wp + wc)        Δc = −e n wc / (wp + wc)
//
// Only positions change. The step works the velocities out from them afterwards.
void keepDistance(Ball& parent, Ball& child, const Joint& joint) {
  const Vec3 offset = child.position - parent.position;
  const double distance = offset.norm();
  if (distance == 0) return;

  const double error = distance - std::clamp(distance, joint.shortest, joint.longest);
  const Vec3 correction = error * offset / distance / (parent.inverseMass() + child.inverseMass());
  parent.position += parent.inverseMass() * correction;
  child.position -= child.inverseMass() * correction;
}

}  // namespace tumble::ragdoll
