#include "base/graphics/window/timeline.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace tumble::graphics {
namespace {

/// Its one gauge gains 1 in each step, and a pull's target's x. Like a real run, it goes only
/// forwards, and a failure loses the steps that were asked for with it.
class Counter : public Animation {
 public:
  long failsAt = 1'000'000;
  long jumpsAt = 1'000'000;
  long stepsTaken = 0;

  Staging staging() const override { return {.camera = {}, .duration = 2, .dt = 0.001}; }
  const Picture& picture() const override { return picture_; }
  std::vector<Gauge> gauges() const override {
    return {{"count", "", static_cast<double>(step_ + (step_ >= jumpsAt ? 900 : 0)) + extra_, 99}};
  }
  std::vector<Figure> overlay(const std::string&) override {
    return std::vector<Figure>(static_cast<std::size_t>(step_ % 5));
  }
  void pull(const Pull& pull) override { extra_ += pull.target[0]; }

  void reset() override {
    picture_ = {};
    step_ = 0;
    extra_ = 0;
  }

  void advanceTo(double time) override {
    const long target = std::lround(time * 1000);
    if (target >= failsAt) picture_.failure = "NaN";
    if (target <= step_ || !picture_.failure.empty()) return;
    stepsTaken += target - std::exchange(step_, target);
    picture_.time = time;
  }

 private:
  Picture picture_;
  long step_ = 0;
  double extra_ = 0;
};

double countAt(Timeline& timeline, double time) {
  timeline.advanceTo(time);
  return timeline.now().gauges.at(0).value;
}

TEST(Timeline, ScrubsBackAndForthWithoutSimulatingAgain) {
  Counter counter;
  Timeline timeline(counter);
  EXPECT_EQ(countAt(timeline, 5), 2000);
  for (const double time : {0.3, 1.7, 0.0, 1.0}) {
    EXPECT_NEAR(countAt(timeline, time), 1000 * time, 1000.0 / 120 + 1);
  }
  EXPECT_EQ(counter.stepsTaken, 2000);
}

TEST(Timeline, SingleStepsAreExactInBothDirections) {
  Counter counter;
  Timeline timeline(counter);
  timeline.advanceTo(1);
  for (int step = 999; step > 940; --step) EXPECT_EQ(countAt(timeline, step / 1000.0), step);
  EXPECT_EQ(countAt(timeline, 0.942), 942);
  EXPECT_LT(counter.stepsTaken, 5000);
}

TEST(Timeline, StopsAtTheLastGoodStep) {
  Counter counter;
  counter.failsAt = 503;
  Timeline timeline(counter);
  EXPECT_EQ(countAt(timeline, 1), 502);
  EXPECT_EQ(timeline.picture().failure, "NaN");
  EXPECT_EQ(countAt(timeline, 0.501), 501);
  EXPECT_EQ(timeline.picture().failure, "");
  timeline.showOverlays({"marks"});
  EXPECT_EQ(countAt(timeline, 2), 502);
  EXPECT_EQ(timeline.picture().failure, "NaN");
}

TEST(Timeline, StopsOnceAtTheFirstJump) {
  Counter counter;
  counter.jumpsAt = 700;
  Timeline timeline(counter);
  timeline.advanceTo(2);
  EXPECT_NEAR(timeline.picture().time, 0.7, 1.0 / 60);
  EXPECT_THAT(timeline.takeAlarm().value(), testing::HasSubstr("the count jumped"));
  EXPECT_EQ(countAt(timeline, 2), 2900);
  EXPECT_FALSE(timeline.takeAlarm());
}

TEST(Timeline, APullRewritesTheFutureAndIsReplayed) {
  Counter counter;
  Timeline timeline(counter);
  timeline.advanceTo(2);
  const double before = countAt(timeline, 0.51);
  timeline.hold(Pull{.target = {5000, 0, 0}});
  EXPECT_EQ(countAt(timeline, 0.6), 5600);
  timeline.hold({});
  EXPECT_FALSE(timeline.takeAlarm()) << "the user's own push is no fault";
  EXPECT_EQ(countAt(timeline, 2), 7000);
  timeline.showOverlays({"marks"});
  EXPECT_EQ(countAt(timeline, 0.51), before);
  EXPECT_EQ(countAt(timeline, 2), 7000);
  timeline.reset();
  EXPECT_EQ(countAt(timeline, 2), 2000);
}

TEST(Timeline, FetchesAnOverlayForAMomentThatHasPassed) {
  Counter counter;
  Timeline timeline(counter);
  timeline.advanceTo(2);
  const auto step = static_cast<std::size_t>(countAt(timeline, 0.034));
  timeline.showOverlays({"marks"});
  EXPECT_EQ(timeline.now().overlays.at("marks").size(), step % 5);
}

TEST(Timeline, KeepsToItsBudgetAndStillSpansTheRun) {
  Counter counter;
  Timeline timeline(counter, 80);
  timeline.advanceTo(2);
  EXPECT_LE(timeline.moments().size(), 21);
  EXPECT_NEAR(countAt(timeline, 0.5), 500, 200);
}

}  // namespace
}  // namespace tumble::graphics
