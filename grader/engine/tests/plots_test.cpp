#include "grader/engine/marks/plots.hpp"

#include <gmock/gmock.h>

namespace tumble {
namespace {

std::vector<std::string> failedAfter(const std::string& complaint) {
  std::vector<Plot> plots{{"inside", {{0, 1, 1, 0.1}, {1, 1.05, 1, 0.1}}},
                          {"arrives", {{0, 0, 180, 45}, {1, 170, 180, 45}}},
                          {"strays", {{0, 1, 1, 0.1}, {1, 3, 1, 0.1}}},
                          {"no band", {{0, 5, 5, 0}, {1, 7.123456, 5, 0}}}};
  markFailedPlots(plots, complaint);
  std::vector<std::string> names;
  for (const Plot& plot : plots) {
    if (plot.failed) names.push_back(plot.quantity);
  }
  return names;
}

TEST(Plots, TheOneThatHoldsTheComparedNumberFailed) {
  EXPECT_THAT(failedAfter("expected 5 ± 1, got 7.1235"), testing::ElementsAre("no band"));
  EXPECT_THAT(failedAfter("expected at most 1, got 2.1235"), testing::ElementsAre("no band"));
}

TEST(Plots, OtherwiseThoseThatStrayFromTheirBandsDid) {
  EXPECT_THAT(failedAfter("expected (0, 0) ± 1, got (3, 0)"), testing::ElementsAre("strays"));
  EXPECT_THAT(failedAfter("expected 9 ± 1, got 1.05"), testing::ElementsAre("strays"));
}

TEST(Plots, ThinningKeepsThePointThatLeavesTheBand) {
  std::vector<PlotPoint> points(1000, {0, 5, 0, 10});
  points[501] = {1, 2, 0, 1};
  thinOut(points);
  EXPECT_EQ(points.size(), 100U);
  EXPECT_THAT(points, testing::Contains(testing::Field(&PlotPoint::time, 1)));
}

}  // namespace
}  // namespace tumble
