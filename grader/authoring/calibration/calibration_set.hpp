// Solutions whose right marks are known: valid ones, and small mistakes made in them.
#pragma once

#include "grader/engine/compile/solution.hpp"

namespace tumble {

struct NamedSolution {
  std::string name;
  Solution solution{};
};

struct ValidSolution : NamedSolution {
  std::vector<std::string> parts;    ///< those that it attempts
  std::vector<std::string> penalty;  ///< checks that the handout says it must fail
};

struct Mistake : NamedSolution {
  std::string task;    ///< where it belongs
  std::string cause;   ///< the hint that describes it; empty if there is none
  std::string parent;  ///< the valid solution that it was made in
};

struct CalibrationSet {
  std::vector<ValidSolution> valid;  ///< the reference is the first
  std::vector<Mistake> mistakes;

  /// Reads grader/ASSIGNMENT/calibration/. Throws InputError, also if an edit no longer applies.
  static CalibrationSet load(const Assignment& assignment);

  const ValidSolution* findValid(const std::string& name) const;
};

/// `text` with its one occurrence of `before` replaced. White space does not count in finding it,
/// so an edit survives reformatting. Nothing if it is not there exactly once.
std::optional<std::string> edited(const std::string& text, const std::string& before,
                                  const std::string& after);

}  // namespace tumble
