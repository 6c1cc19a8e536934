// Finds the pairs of bodies that are near enough to be worth a contact test.
#pragma once

#include <utility>
#include <vector>

#include "base/rigid-bodies/rigid_body.hpp"

namespace tumble::rigid {
inline namespace framework {

/// The pairs, lower id first and in order, whose bounding boxes overlap now or during the next
/// `lookAhead` seconds. The boxes are padded, so that pairs up to 1 cm apart are found too (for
/// bodies under 5 cm in radius, a tenth of each one's radius). At least one of a pair can move.
std::vector<std::pair<BodyId, BodyId>> overlappingBounds(const std::vector<RigidBody>& bodies,
                                                         double lookAhead);

/// The same for boxes of the caller's choosing, one for each body, but only the pairs with a body
/// that is marked in `moved`. The box of a plane or a mesh is not read.
std::vector<std::pair<BodyId, BodyId>> overlappingBounds(
    const std::vector<RigidBody>& bodies, const std::vector<Eigen::AlignedBox3d>& boxes,
    const std::vector<bool>& moved);

}  // namespace framework
}  // namespace tumble::rigid
