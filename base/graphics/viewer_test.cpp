// Drives the real window, on an X server of its own, as a user would.
#include "base/graphics/viewer.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <thread>

#include "base/graphics/image_probes.hpp"
#include "base/graphics/scripted_animation.hpp"

extern char** environ;

namespace tumble::graphics {
namespace {

/// Polls until `condition` holds. The deadline matters only to a test that is failing.
template <typename Condition>
bool eventually(Condition condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
  }
  return true;
}

/// A program that is ended with the test.
class ChildProcess {
 public:
  explicit ChildProcess(std::vector<std::string> command) {
    std::vector<char*> arguments(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    if (posix_spawnp(&id_, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) {
      throw std::runtime_error("cannot run " + command[0]);
    }
  }

  ~ChildProcess() {
    if (id_ == 0) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
  }

  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  bool exitsCleanly() {
    int status = 0;
    if (!eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; })) return false;
    id_ = 0;
    return status == 0;
  }

 private:
  pid_t id_ = 0;
};

class ViewerTest : public testing::Test {
 protected:
  void SetUp() override {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    server_ = std::make_unique<ChildProcess>(
        std::vector<std::string>{"Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0",
                                 "1280x720x24", "-nolisten", "tcp", "-noreset"});
    close(ends[1]);
    std::string display = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
    close(ends[0]);
    ASSERT_NE(display, ":") << "Xvfb did not start";
    setenv("DISPLAY", display.c_str(), 1);
  }

  static void xdotool(const std::string& words) { outputOf("xdotool " + words); }

  static Image screenshot() {
    return decodeFrame(
        "-f x11grab -probesize 32 -draw_mouse 0 -video_size 1280x720 -i \"$DISPLAY\"", 1280, 720);
  }

  static bool showsPaused(const Image& image) {
    return !image.pixels.empty() && contrast(image.at(1256, 82), {250, 194, 64, 255}) < 4;
  }

  /// Waits for a picture that meets `condition`. A screenshot can catch a frame half shown, so two
  /// in a row must agree.
  template <typename Condition>
  static Image await(Condition condition) {
    Image image;
    EXPECT_TRUE(eventually([&] {
      image = screenshot();
      return showsPaused(image) && condition(image) && screenshot() == image;
    }));
    return image;
  }

  /// Counts changes below the clock, where only the scene is.
  static int countMoved(Image a, Image b) {
    for (Image* image : {&a, &b}) image->pixels.resize(1280UL * 600);
    return countChanged(a, b);
  }

 private:
  std::unique_ptr<ChildProcess> server_;
};

TEST_F(ViewerTest, ObeysTheKeysAndTheMouse) {
  ChildProcess viewer({TUMBLE_GRAPHICS_BENCH, "racket"});
  const Image start = await([](const Image&) { return true; });
  ASSERT_TRUE(showsPaused(start));
  const auto moved = [&](const Image& image) { return countMoved(image, start) > 100; };
  const auto back = [&](const Image& image) { return image == start; };

  xdotool("mousemove 640 360 key s");
  const Image stepped = await(moved);
  EXPECT_TRUE(screenshot() == stepped) << "it must stay still while paused";
  xdotool("key r");
  await(back);

  xdotool("key space");
  EXPECT_TRUE(eventually([&] { return moved(screenshot()); }));
  xdotool("key space");
  const Image paused = await(moved);
  EXPECT_TRUE(screenshot() == paused) << "it must stay still while paused";
  xdotool("key r");
  await(back);

  xdotool("key w");
  await(moved);
  xdotool("key w");
  await(back);
  xdotool("mousedown 1 mousemove 740 380 mouseup 1");
  await(moved);

  xdotool("key Escape");
  EXPECT_TRUE(viewer.exitsCleanly());
}

TEST(Viewer, SaysSoWhenThereIsNoDisplay) {
  unsetenv("DISPLAY");
  unsetenv("WAYLAND_DISPLAY");
  ScriptedAnimation animation({}, [](double) { return Picture{}; });
  EXPECT_THAT([&] { runViewer(animation, "title", false); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("no display")));
}

}  // namespace
}  // namespace tumble::graphics
