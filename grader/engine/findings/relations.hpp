// How wrong values come from the right ones: by a factor, a turn, a permutation or an offset.
#pragma once

#include "grader/engine/findings/features.hpp"
#include "grader/engine/findings/finding.hpp"

namespace tumble {

/// One quantity in many failing cases, each a column. A relation is fitted to the first case, and
/// counts only if all the others bear it out.
struct Cases {
  explicit Cases(const Samples& samples);

  Eigen::MatrixXd actual;
  Eigen::MatrixXd expected;
  Eigen::ArrayXd tolerance;
  bool isMatrix;
  Features inputs;
  bool hasFixedRatios = false;  ///< they are one case of a check, so an odd constant may be its own

  Eigen::Index count() const { return actual.cols(); }
  Eigen::MatrixXd error() const { return actual - expected; }

  /// How many differ. A check's fixed cases are the same on every seed, and confirm nothing.
  Eigen::Index distinct() const;

  /// Whether `guess` is the actual value in every case, as nearly as right code would have to be,
  /// and accounts for nearly all of the error.
  bool bearOut(const Eigen::MatrixXd& guess) const;

  /// For each case, the multiple of the expected value that is nearest to the actual one.
  Eigen::ArrayXd factors() const;
  bool isParallel() const;
};

/// The rest of a sentence that starts with the quantity, as in "is ½ times the right value".
std::optional<Finding> relationIn(const Cases& cases);

/// The same, but only if it is a multiple or a turned form of the right value.
std::optional<Finding> proportionIn(const Cases& cases);

/// As in "is π/180 times the right value".
std::optional<std::string> constantFactorInWords(const Cases& cases);

/// A factor of powers of one or at `most` two inputs, as in "is the right value divided by `dt`".
std::optional<std::string> powersInWords(const Cases& cases, int most);

/// Their difference, as in "is the right value less `ball.radius`".
std::optional<std::string> offsetInWords(const Cases& cases);

}  // namespace tumble
