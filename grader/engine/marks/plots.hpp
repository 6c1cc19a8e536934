// Gets a check's plots ready for its report.
#pragma once

#include "grader/engine/checks/plot.hpp"

namespace tumble {

/// Marks the plots that hold the number that `complaint` ends with or, if none does, those that
/// stray from their band. A check may have failed on something that it does not plot.
void markFailedPlots(std::vector<Plot>& plots, const std::string& complaint);

/// Leaves as many points as a report has room for. Of each run, the one that is furthest out stays.
void thinOut(std::vector<PlotPoint>& points);

}  // namespace tumble
