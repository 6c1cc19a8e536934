// Goes through a scene one phase at a time, to find the hook in which a law first breaks.
#pragma once

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

/// Of its first `steps`. It finds nothing if the solution's `step` is not the default one.
Audit auditOf(Scene scene, std::size_t steps);

}  // namespace tumble::rigid
