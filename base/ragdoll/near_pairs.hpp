// Finds the few pairs of balls that could touch, among many.
#pragma once

#include <utility>
#include <vector>

#include "base/ragdoll/ball.hpp"

namespace tumble::ragdoll {
inline namespace framework {

using BallPair = std::pair<std::size_t, std::size_t>;

/// Those that could meet within `dt`, with some room for what their joints may do to them. Each
/// pair has the lower place first.
std::vector<BallPair> nearPairs(const std::vector<Ball>& balls, double dt);

}  // namespace framework
}  // namespace tumble::ragdoll
