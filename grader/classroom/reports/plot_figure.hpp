// Draws a check's plot as SVG, which needs no script and takes the page's colours.
#pragma once

#include "grader/classroom/reports/page.hpp"
#include "grader/engine/checks/plot.hpp"

namespace tumble {

/// The markup of a <figure>. The plot must have a point.
std::string plotFigure(const Plot& plot);

}  // namespace tumble
