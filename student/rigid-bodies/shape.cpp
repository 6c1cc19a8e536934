// Task base.inertia, handout section 1.1.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

// Return the inertia matrix per unit mass of a solid, uniform sphere or box: in m², about the
// centre, in body space. `shape.kind()` says which it is; see `radius()` and `halfSizes()`.
Mat3 moment(const Shape& shape) {
  notAttempted("base.inertia");
}

}  // namespace tumble::rigid
