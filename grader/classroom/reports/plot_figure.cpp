#include "grader/classroom/reports/plot_figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/classroom/reports/page.hpp"

namespace tumble {
namespace {

/// Maps a range of values to a range of places in the SVG's own units; see templates/plot.html.
struct Axis {
  double low, high;
  double start, end;

  double place(double value) const { return start + (end - start) * (value - low) / (high - low); }

  /// At 1, 2 or 5 times a power of ten apart.
  PageList ticks() const {
    const double power = std::pow(10, std::floor(std::log10((high - low) / 2.5)));
    const double digit = (high - low) / 2.5 / power;
    const double step = power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1);
    const double largest = std::max(std::abs(low), std::abs(high));
    const int digits = std::max(3, 1 + static_cast<int>(std::ceil(std::log10(largest / step))));
    PageList list;
    for (int n = 0; n < 10; ++n) {
      const double value = (std::ceil(low / step) + n) * step + 0.0;  // no negative zero
      if (!(value <= high + step / 1e6)) break;
      list.push_back(PageFields{{"at", fmt::format("{:.1f}", place(value))},
                                {"label", fmt::format("{:.{}g}", value, digits)}});
    }
    return list;
  }
};

/// A size, such as a gap, is never negative, so neither is its band.
bool isSize(const Plot& plot) {
  return std::ranges::all_of(
      plot.points, [](const PlotPoint& point) { return point.expected == 0 && point.actual >= 0; });
}

Axis valueAxis(const Plot& plot) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const PlotPoint& point : plot.points) {
    low = std::min({low, point.actual, point.expected - point.tolerance});
    high = std::max({high, point.actual, point.expected + point.tolerance});
  }
  if (isSize(plot)) low = 0;
  const double margin = std::max({0.08 * (high - low), 1e-5 * std::abs(high), 1e-12});
  return {low - margin, high + margin, 168, 8};
}

}  // namespace

std::string plotFigure(const Plot& plot) {
  const Axis across{0, std::max(plot.points.back().time, 1e-9), 62, 350};
  const Axis up = valueAxis(plot);
  const auto at = [&](double time, double value) {
    return fmt::format("{:.1f},{:.1f} ", across.place(time), up.place(value));
  };
  const bool size = isSize(plot);
  std::string actual;
  std::string expected;
  std::string band;
  for (const PlotPoint& point : plot.points) {
    actual += at(point.time, point.actual);
    expected += at(point.time, point.expected);
    band.insert(0, at(point.time, size ? 0 : point.expected - point.tolerance));
    band += at(point.time, point.expected + point.tolerance);
  }
  const PlotPoint& worst = *std::ranges::max_element(plot.points, {}, &PlotPoint::excess);
  const bool hasBand = std::ranges::any_of(plot.points, &PlotPoint::tolerance);
  return fillTemplate(
      "plot.html",
      PageFields{{"quantity", pageText(plot.quantity)},
                 {"summary", fmt::format("Furthest off at {:.3g} s: expected {:.5g}, got {:.5g}.",
                                         worst.time, worst.expected, worst.actual)},
                 {"actual", actual},
                 {"expected", expected},
                 {"band", pageText(hasBand ? band : "")},
                 {"worstX", fmt::format("{:.1f}", across.place(worst.time))},
                 {"worstY", fmt::format("{:.1f}", up.place(worst.actual))},
                 {"times", across.ticks()},
                 {"values", up.ticks()}});
}

}  // namespace tumble
