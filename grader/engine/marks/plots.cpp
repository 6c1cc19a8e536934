#include "grader/engine/marks/plots.hpp"

#include <algorithm>
#include <cstdlib>

namespace tumble {
namespace {

/// The size of the number in "expected …, got -1.5", or 0 if that is no single number.
double sizeGot(const std::string& complaint) {
  const std::size_t at = complaint.rfind(" got ");
  return at == std::string::npos ? 0 : std::abs(std::strtod(complaint.c_str() + at + 5, nullptr));
}

/// Checks word a plot and a comparison differently, so it is the number that joins them. It has
/// five digits, and may be the value or its error, with either sign.
bool isOffAt(const Plot& plot, double size) {
  const auto isIt = [&](double value) { return std::abs(std::abs(value) - size) < 1e-4 * size; };
  return std::ranges::any_of(plot.points, [&](const PlotPoint& point) {
    return point.excess() > 0 && (isIt(point.actual) || isIt(point.actual - point.expected));
  });
}

/// A quantity may have to reach its band first, so a start outside it does not count by itself.
bool straysFromBand(const Plot& plot) {
  const auto isOut = [](const PlotPoint& point) {
    return point.tolerance > 0 && point.excess() > 0;
  };
  const auto arrival = std::ranges::find_if_not(plot.points, isOut);
  return arrival == plot.points.end() || std::any_of(arrival, plot.points.end(), isOut);
}

}  // namespace

void markFailedPlots(std::vector<Plot>& plots, const std::string& complaint) {
  for (Plot& plot : plots) plot.failed = isOffAt(plot, sizeGot(complaint));
  if (std::ranges::any_of(plots, &Plot::failed)) return;
  for (Plot& plot : plots) plot.failed = straysFromBand(plot);
}

void thinOut(std::vector<PlotPoint>& points) {
  constexpr std::ptrdiff_t mostPoints = 100;
  const std::ptrdiff_t stride = std::ssize(points) / (mostPoints + 1) + 1;
  std::vector<PlotPoint> kept;
  for (std::ptrdiff_t i = 0; i < std::ssize(points); i += stride) {
    const auto end = points.begin() + std::min(i + stride, std::ssize(points));
    kept.push_back(*std::ranges::max_element(points.begin() + i, end, {}, &PlotPoint::excess));
  }
  points = std::move(kept);
}

}  // namespace tumble
