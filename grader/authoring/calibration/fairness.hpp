// Compares the marks that the calibration set gets with the marks that it should get.
#pragma once

#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/engine/marks/marker.hpp"

namespace tumble {

struct CalibrationEntry {
  const KnownSolution* code;
  int seeds;
};

struct Fairness {
  std::string report;     ///< each run that was not ideal, the margins, and then the totals
  bool everyMarkIsRight;  ///< no valid solution lost a point, and no mistake kept all of its task's
};

/// Marks each entry on its number of seeds, from that of `first` on. Throws InputError if one does
/// not compile.
Fairness measureFairness(const std::vector<CalibrationEntry>& entries, const Marker& marker,
                         const MarkingOptions& first, int jobs);

}  // namespace tumble
