// How far right code may be from the exact value, as people really write it.
#pragma once

#include "grader/engine/checks/comparison.hpp"

namespace tumble {

/// A constant that is typed to three digits, such as 0.333 or 3.14, is off by up to half a unit in
/// the last: 5 in 1,000 of its value at worst.
constexpr double typedConstant = 5e-3;

/// The most that a guard may add to a denominator or a length, as in `k + 1e-6`.
constexpr double divisionGuard = 1e-6;

/// A length, speed or angle under this may be taken for zero, as in `if (slip < 1e-3) return`. So
/// may an overlap: a millimetre of slop.
constexpr double negligible = 1e-3;

/// What single precision leaves of a value that was worked out from numbers as large as `state`.
/// Each operation rounds by 6·10⁻⁸ of its result, and a hook may chain some thirty.
inline double roundingOf(double state) {
  return 2e-6 * state;
}

/// For a closed formula. It allows for a typed constant in the result, and for single precision in
/// the `state` that the result comes from: a small change to a large position rounds as the
/// position does.
inline Comparison closely(std::string quantity, const Value& actual, const Value& expected,
                          double state = 1) {
  return near(std::move(quantity), actual, expected,
              typedConstant * expected.size() + roundingOf(state));
}

}  // namespace tumble
