// Compares the marks that the calibration set gets with the marks that it should get.
#pragma once

#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

/// How near a check comes to a wrong verdict. Strain is error over tolerance, so 1 is the line.
struct Margin {
  double worstValid = 0;
  double nearestMistake = INFINITY;  ///< among those that fail it
  int mistakesFailing = 0;
};

class Fairness {
 public:
  explicit Fairness(const Assignment& assignment) : assignment_(assignment) {}

  void add(const ValidSolution& valid, const Result& result);
  void add(const Mistake& mistake, const ValidSolution& parent, const Result& result);

  /// No valid solution lost a point, and no mistake kept all of its task's.
  bool everyMarkIsRight() const { return validRight_ == validRuns_ && caught_ == mistakeRuns_; }

  /// Each run that was not ideal, the margins, and then the totals.
  std::string report() const;

 private:
  void judgeHints(const Mistake& mistake, const Result& result, const std::string& label);
  void judgeSpread(const Mistake& mistake, const ValidSolution& parent, const Result& result,
                   const std::string& label);

  const Assignment& assignment_;
  std::vector<std::string> findings_;
  std::vector<std::string> checkOrder_;
  std::map<std::string, Margin> margins_;
  int validRuns_ = 0;
  int validRight_ = 0;
  int mistakeRuns_ = 0;
  int caught_ = 0;
  int named_ = 0;
  int misnamed_ = 0;
  int contained_ = 0;    ///< cost nothing outside the task, its part's demonstrations apart
  int onlyBlocked_ = 0;  ///< cost more, but only in checks that are marked as blocked
  double pointsOutside_ = 0;
  double demonstrationPoints_ = 0;
};

}  // namespace tumble
