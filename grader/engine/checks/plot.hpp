// A quantity of a check over time: what it should have been, and what it was.
#pragma once

#include <cmath>
#include <string>
#include <vector>

namespace tumble {

struct PlotPoint {
  double time = 0;
  double actual = 0;
  double expected = 0;
  double tolerance = 0;  ///< 0 if the check sets none at this moment

  /// How far it is outside what is allowed; negative inside.
  double excess() const { return std::abs(actual - expected) - tolerance; }
};

struct Plot {
  std::string quantity;  ///< with its unit, as in "height (m)"
  std::vector<PlotPoint> points;
  bool failed = false;  ///< the check fell short, and this is the quantity that was off
};

}  // namespace tumble
