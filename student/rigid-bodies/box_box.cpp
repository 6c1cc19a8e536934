// Task boxes.box, handout section 3.3.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Return contacts, in world space, where two boxes overlap. Every normal points from b towards a.
// Test each box's `shape.collisionSamples()` against the other's `shape.collisionTest`; both are in
// their own box's body space.
std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b) {
  notAttempted("boxes.box");
}

}  // namespace tumble::rigid
