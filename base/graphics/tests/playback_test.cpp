#include "base/graphics/window/playback.hpp"

#include <gtest/gtest.h>

#include "base/graphics/tests/scripted_animation.hpp"

namespace tumble::graphics {
namespace {

class PlaybackTest : public testing::Test {
 protected:
  double time() const { return animation.picture().time; }

  ScriptedAnimation animation{{.camera = {}, .duration = 1, .speed = 0.5, .dt = 0.01},
                              [](double) { return Picture{}; }};
  Playback playback{animation, /*paused=*/false};
};

TEST_F(PlaybackTest, FramesShorterThanAStepAddUp) {
  for (int i = 0; i < 400; ++i) playback.pass(0.001);
  EXPECT_DOUBLE_EQ(time(), 0.2);
}

TEST_F(PlaybackTest, ASlowFrameIsNotCaughtUp) {
  playback.pass(60);
  EXPECT_DOUBLE_EQ(time(), 0.03);
}

TEST_F(PlaybackTest, AStepPausesAndMovesByOneStep) {
  playback.step();
  playback.pass(0.1);
  EXPECT_DOUBLE_EQ(time(), 0.01);
}

TEST_F(PlaybackTest, StopsAtTheEndUntilReset) {
  for (int i = 0; i < 100; ++i) playback.pass(0.1);
  EXPECT_DOUBLE_EQ(time(), 1);
  EXPECT_FALSE(playback.isRunning());
  playback.reset();
  EXPECT_EQ(time(), 0);
  EXPECT_TRUE(playback.isRunning());
}

}  // namespace
}  // namespace tumble::graphics
