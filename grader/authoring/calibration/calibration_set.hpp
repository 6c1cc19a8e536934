// Solutions whose right marks are known: valid ones, and small mistakes made in them.
#pragma once

#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// A mistake has the parts and the penalty of the valid solution that it was made in.
struct KnownSolution {
  std::string name;
  Solution solution{};
  std::vector<std::string> parts{};    ///< those that it attempts
  std::vector<std::string> penalty{};  ///< checks that the handout says it must fail
  std::string task{};                  ///< where its mistake belongs; empty if it is valid
  std::string cause{};                 ///< the hint that describes its mistake, if one does
  std::string finding{};               ///< or words that a finding about it should have
};

struct CalibrationSet {
  std::vector<KnownSolution> valid;  ///< the reference is the first
  std::vector<KnownSolution> mistakes;

  /// Reads grader/ASSIGNMENT/calibration/. Throws InputError, also if an edit no longer applies.
  static CalibrationSet load(const Assignment& assignment);

  const KnownSolution* findValid(const std::string& name) const;
};

/// `text` with its one occurrence of `before` replaced. White space does not count in finding it,
/// so an edit survives reformatting. Nothing if it is not there exactly once.
std::optional<std::string> edited(const std::string& text, const std::string& before,
                                  const std::string& after);

}  // namespace tumble
