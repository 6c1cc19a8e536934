// Task levels.edges, handout section 6.3.
#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {

// `contacts` are those of `sphereMesh`, in any order. Return them without the ones that are only
// bumps: those on an edge or a corner beside which the surface comes nearer to the centre.
std::vector<Contact> withoutInnerEdges(const RigidBody& sphere, const Mesh& mesh,
                                       const std::vector<Contact>& contacts) {
  notAttempted("levels.edges");
}

}  // namespace tumble::rigid
