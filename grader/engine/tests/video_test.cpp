#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <future>

#include "base/graphics/tests/image_probes.hpp"
#include "base/graphics/tests/scripted_animation.hpp"
#include "grader/engine/videos/encoder.hpp"
#include "grader/system/files.hpp"

namespace tumble::graphics {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Runs in a scratch folder, with no display.
class VideoTest : public testing::Test {
 protected:
  void SetUp() override {
    unsetenv("DISPLAY");
    std::string pattern = testing::TempDir() + "tumble-video-XXXXXX";
    ASSERT_NE(mkdtemp(pattern.data()), nullptr);
    folder_ = pattern;
    std::filesystem::current_path(folder_);
  }

  void TearDown() override {
    setenv("PATH", path_.c_str(), 1);
    std::filesystem::current_path(home_);
    std::filesystem::remove_all(folder_);
  }

  static ScriptedAnimation rollingBall(double duration, double speed = 1, double failsAt = 1e9) {
    return {{{}, duration, speed}, [failsAt](double time) {
              Picture picture;
              picture.figures = {tiledFloor(), placed(Figure::Kind::Sphere, {time, 0.3F, 0},
                                                      glm::vec3(0.3F), {0, 0, 1})};
              if (time >= failsAt) picture.failure = "the ball's velocity is not finite";
              return picture;
            }};
  }

  static void recordSmall(const std::string& file) {
    ScriptedAnimation animation = rollingBall(0.5);
    recordVideo(animation, file, {322, 182}, {});
  }

  static std::string probe(const std::string& file, const std::string& entries) {
    return outputOf(
        fmt::format("ffprobe -v error -show_entries stream={} -of csv=p=0 './{}'", entries, file));
  }

 private:
  std::string path_ = outputOf("printf %s \"$PATH\"");
  std::filesystem::path home_ = std::filesystem::current_path();
  std::filesystem::path folder_;
};

TEST_F(VideoTest, IsH264WithOneFrameForEachInstantOfPlayback) {
  ScriptedAnimation animation = rollingBall(0.25, 0.25);
  std::pair<int, int> progress;
  recordVideo(animation, "ball.mp4", {}, [&](int done, int total) { progress = {done, total}; });
  EXPECT_EQ(progress, std::pair(30, 30));
  EXPECT_EQ(probe("ball.mp4",
                  "codec_name,width,height,pix_fmt,color_range,color_space,r_frame_rate,nb_frames"),
            "h264,1280,720,yuv420p,tv,bt709,30/1,30\n");
  const std::string bytes = outputOf("cat ball.mp4");
  EXPECT_LT(bytes.find("moov"), bytes.find("mdat")) << "the index must come first, for streaming";
}

TEST_F(VideoTest, AFailureEndsItAfterTwoSecondsOfTheBanner) {
  ScriptedAnimation animation = rollingBall(10, 1, 0.49);
  recordVideo(animation, "ball.mp4", {640, 360}, {});
  EXPECT_EQ(probe("ball.mp4", "nb_frames"), "75\n");
  EXPECT_LT(bannerShare(decodeFrame("-i ball.mp4", 640, 360)), 0.001);
  EXPECT_GT(bannerShare(decodeFrame("-ss 2.45 -i ball.mp4", 640, 360)), 0.03);
}

TEST_F(VideoTest, ThreadsRecordAtOnceUnderAwkwardNames) {
  const std::vector<std::string> names{"-y.mp4", "take:2", "a b;$c%d.gif"};
  std::vector<std::future<void>> jobs;
  jobs.reserve(names.size());
  for (const auto& name : names) jobs.push_back(std::async(std::launch::async, recordSmall, name));
  for (auto& job : jobs) job.get();
  for (const auto& name : names) EXPECT_EQ(probe(name, "codec_name,nb_frames"), "h264,15\n");
}

TEST_F(VideoTest, ADeadEncoderIsAnErrorThatQuotesIt) {
  writeFile("ffmpeg", "#!/bin/sh\necho No such codec >&2\nexit 3\n");
  fs::permissions("ffmpeg", fs::perms::owner_all);
  setenv("PATH", ".", 1);
  EXPECT_THAT(
      [] { recordSmall("ball.mp4"); },
      ThrowsMessage<std::runtime_error>(HasSubstr("ball.mp4 (exit code 3): No such codec")));
}

TEST_F(VideoTest, AMissingEncoderIsAnError) {
  setenv("PATH", ".", 1);
  EXPECT_THAT([] { recordSmall("ball.mp4"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("need the program ffmpeg")));
}

TEST_F(VideoTest, AnInterruptedRecordingLeavesNoFile) {
  ScriptedAnimation animation = rollingBall(10);
  const auto interrupt = [](int done, int) {
    if (done == 20) throw std::logic_error("interrupted");
  };
  EXPECT_THROW(recordVideo(animation, "ball.mp4", {320, 180}, interrupt), std::logic_error);
  EXPECT_TRUE(std::filesystem::is_empty("."));
}

TEST_F(VideoTest, ImpossibleFormatsAreRefused) {
  ScriptedAnimation animation = rollingBall(1);
  EXPECT_THROW(recordVideo(animation, "ball.mp4", {321, 180}, {}), std::runtime_error);
  ScriptedAnimation frozen = rollingBall(1, 0);
  EXPECT_THROW(recordVideo(frozen, "ball.mp4", {}, {}), std::runtime_error);
}

}  // namespace
}  // namespace tumble::graphics
