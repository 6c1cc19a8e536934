// A plot as it stands in a report.
#pragma once

#include "grader/engine/checks/plot.hpp"

namespace tumble {

/// The markup of a <figure>: SVG, which needs no script and takes the page's colours. The plot must
/// have a point.
std::string plotFigure(const Plot& plot);

}  // namespace tumble
