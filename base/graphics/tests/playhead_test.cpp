#include "base/graphics/window/playhead.hpp"

#include <gtest/gtest.h>

#include "base/graphics/tests/scripted_animation.hpp"

namespace tumble::graphics {
namespace {

class PlayheadTest : public testing::Test {
 protected:
  double time() const { return animation.picture().time; }

  ScriptedAnimation animation{{.camera = {}, .duration = 1, .speed = 0.5, .dt = 0.01},
                              [](double) { return Picture{}; }};
  Playhead playhead{animation};
};

TEST_F(PlayheadTest, FramesShorterThanAStepAddUp) {
  for (int i = 0; i < 400; ++i) playhead.pass(0.001);
  EXPECT_DOUBLE_EQ(time(), 0.2);
}

TEST_F(PlayheadTest, ASlowFrameIsNotCaughtUp) {
  playhead.pass(60);
  EXPECT_DOUBLE_EQ(time(), 0.03);
}

TEST_F(PlayheadTest, AStepPausesAndMovesByOneStep) {
  playhead.step();
  playhead.pass(0.1);
  EXPECT_DOUBLE_EQ(time(), 0.01);
}

TEST_F(PlayheadTest, StopsAtTheEndUntilReset) {
  for (int i = 0; i < 100; ++i) playhead.pass(0.1);
  EXPECT_DOUBLE_EQ(time(), 1);
  EXPECT_FALSE(playhead.isRunning());
  playhead.reset();
  EXPECT_EQ(time(), 0);
  EXPECT_TRUE(playhead.isRunning());
}

}  // namespace
}  // namespace tumble::graphics
