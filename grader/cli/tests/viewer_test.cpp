// Drives the window of `tumble view`, on an X server of its own, as a user would.
#include "base/graphics/window/viewer.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <thread>

#include "base/graphics/tests/image_probes.hpp"
#include "base/graphics/tests/scripted_animation.hpp"
#include "grader/engine/compile/solution.hpp"
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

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

// Weightless, so the left ball drifts right at 0.1 m/s, and the right one waits.
const std::string twoBalls = R"(gravity = [0, 0, 0]
duration = 4
camera = { position = [0, 0, 5], target = [0, 0, 0] }
body = [{ name = "left", sphere = 0.3, position = [-1, 0, 0], velocity = [0.1, 0, 0] },
        { name = "right", sphere = 0.3, position = [1, 0, 0], colour = [0, 0, 1] }]
)";

class ViewerTest : public ProgramTest {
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
    std::filesystem::copy(Assignment::load(defaultAssignment).referenceFolder(), at("work"));
    writeFile(at("balls.toml"), twoBalls);
  }

  ChildProcess& view(std::vector<std::string> words) {
    words.insert(words.begin(), {"env", "-C", at(""), program, "view", "--solution", "work"});
    return viewer_.emplace(words);
  }

  void edit(const std::string& file, const std::string& before, const std::string& after) const {
    std::string text = readFile(at(file));
    writeFile(at(file), text.replace(text.find(before), before.size(), after));
  }

  /// The title gives the time while paused, the selected body, and the notice's first line.
  static testing::AssertionResult titleGets(const std::string& words) {
    std::string title;
    const auto holds = [&] {
      title = outputOf("xdotool search --name '^Tumble' getwindowname");
      return contains(title, words);
    };
    return eventually(holds) ? testing::AssertionSuccess() : testing::AssertionFailure() << title;
  }

  static void xdotool(const std::string& words) { outputOf("xdotool " + words); }

  static Image screenshot() {
    return decodeFrame(
        "-f x11grab -probesize 32 -draw_mouse 0 -video_size 1280x720 -i \"$DISPLAY\"", 1280, 720);
  }

  static bool showsPaused(const Image& image) {
    return !image.pixels.empty() && contrast(image.at(936, 78), {250, 194, 64, 255}) < 4;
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

  /// Counts changes below the clock and above the notices, where only the scene is.
  static int countMoved(const Image& a, const Image& b) {
    int count = 0;
    for (int y = 120; y < 500; ++y) {
      for (int x = 0; x < 960; ++x) count += contrast(a.at(x, y), b.at(x, y)) > 16 ? 1 : 0;
    }
    return count;
  }

  static auto unlike(const Image& other) {
    return [&other](const Image& image) { return countMoved(image, other) > 50; };
  }
  static auto like(const Image& other) {
    return [&other](const Image& image) { return countMoved(image, other) == 0; };
  }
  static Image awaitPause() {
    return await([](const Image&) { return true; });
  }

 private:
  std::unique_ptr<ChildProcess> server_;
  std::optional<ChildProcess> viewer_;
};

TEST_F(ViewerTest, ScrubsStepsAndObeysTheKeys) {
  ChildProcess& viewer = view({"balls.toml", "--paused"});
  const Image start = awaitPause();
  ASSERT_TRUE(showsPaused(start));

  xdotool("mousemove 480 60 key s");
  EXPECT_TRUE(titleGets("| 0.0167 s"));
  // The middle of the time bar, then a drag back along it to its start.
  xdotool("mousemove 580 699 click 1");
  const Image middle = await(unlike(start));
  EXPECT_TRUE(titleGets("| 2.0000 s"));
  xdotool("key Left");
  EXPECT_TRUE(titleGets("| 1.9833 s"));
  xdotool("mousedown 1 mousemove 400 699 mousemove 100 699 mouseup 1");
  await(like(start));
  xdotool("mousemove 580 699 click 1");
  await(like(middle));

  xdotool("key r key w");
  await(unlike(start));
  xdotool("key w");
  await(like(start));
  xdotool("key space");
  EXPECT_TRUE(titleGets("| 4.0000 s"));
  xdotool("key Escape");
  EXPECT_TRUE(viewer.exitsCleanly());
}

TEST_F(ViewerTest, PicksAndPushesABodyAndRecordsIt) {
  // The mouse pulls once a frame. At this speed no frame, however slow, takes more than one step,
  // so the ball moves in the same way on a busy machine.
  writeFile(at("balls.toml"), "speed = 0.25\n" + twoBalls);
  view({"balls.toml", "--paused"});
  const Image start = awaitPause();
  const auto isBlue = [](Pixel pixel) { return pixel.blue > pixel.red + 70; };
  ASSERT_TRUE(isBlue(start.at(670, 365)));
  xdotool("mousemove 265 339 click 1");
  EXPECT_TRUE(titleGets("0.0000 s | left"));
  xdotool("mousemove 695 339 click 1");
  EXPECT_TRUE(titleGets("0.0000 s | right"));

  xdotool("mousedown 1 mousemove 695 180");
  EXPECT_TRUE(titleGets("4.0000 s | right"));
  xdotool("mouseup 1");
  EXPECT_TRUE(eventually([&] { return isBlue(screenshot().at(670, 200)); }));
  EXPECT_FALSE(isBlue(screenshot().at(670, 365)));

  xdotool("key v");
  ASSERT_TRUE(titleGets("Wrote balls.mp4"));
  const Image last = decodeFrame("-ss 15.9 -i " + shellWord(at("balls.mp4")), 1280, 720);
  EXPECT_TRUE(isBlue(last.at(842, 212))) << "the video has the push too";
}

TEST_F(ViewerTest, ReloadsOnSaveAndKeepsTheCameraAndTheLastGoodCode) {
  view({"balls.toml", "--paused"});
  const Image start = awaitPause();
  xdotool("mousemove 480 60 mousedown 1 mousemove 540 90 mouseup 1");
  const Image orbited = await(unlike(start));
  xdotool("mousemove 580 699 click 1");
  const Image later = await(unlike(orbited));

  edit("work/position.cpp", "dt * body.velocity;", "dt * body.velocity");
  EXPECT_TRUE(titleGets("2.0000 s | Still running the last good version: position.cpp does not"));
  xdotool("key r");
  await(like(orbited));
  xdotool("click 1");
  await(like(later));

  // With this code nothing moves, so 2 s looks as the start did from the same camera.
  edit("work/position.cpp", "dt * body.velocity", "0 * body.velocity;");
  EXPECT_TRUE(titleGets("2.0000 s | Reloaded"));
  await(like(orbited));

  edit("balls.toml", "duration", "duratoin");
  EXPECT_TRUE(titleGets("balls.toml:2"));
  edit("balls.toml", "duratoin = 4", "duration = 1");
  EXPECT_TRUE(titleGets("1.0000 s | Reloaded"));
}

TEST_F(ViewerTest, AScriptTakesKeysAndIsReloadedOnSave) {
  writeFile(at("keys.lua"),
            "add_body{ name = 'b', sphere = 0.3 }\nfunction on_key(key) error('got ' .. key) end");
  view({"keys.lua", "--paused"});
  awaitPause();
  xdotool("mousemove 480 60 key Up key period");
  EXPECT_TRUE(titleGets("keys.lua:2: got up"));
  edit("keys.lua", "got", "now");
  EXPECT_TRUE(titleGets("Reloaded"));
  xdotool("key j key period");
  EXPECT_TRUE(titleGets("keys.lua:2: now j"));
}

TEST_F(ViewerTest, OutlivesACrashAndAnEndlessLoopAndRunsTheNextSave) {
  const std::string crash = "*static_cast<volatile int*>(nullptr) = 1;";
  const std::string code = readFile(at("work/step.cpp"));
  const std::size_t line = split(code.substr(0, code.find("defaultStep(dt);")), '\n').size();
  edit("work/step.cpp", "world.defaultStep(dt);",
       "world.defaultStep(dt); if (world.time > 0.49) " + crash);
  ChildProcess& viewer = view({"balls.toml"});
  EXPECT_TRUE(titleGets(fmt::format("crashed at step.cpp:{}", line)));
  EXPECT_TRUE(titleGets("| 0.5000 s"));
  const auto isBlue = [](Pixel pixel) { return pixel.blue > pixel.red + 70; };
  EXPECT_TRUE(eventually([&] { return isBlue(screenshot().at(670, 365)); })) << "the scene stays";

  edit("work/step.cpp", crash, "for (;;) {}");
  EXPECT_TRUE(titleGets(fmt::format("at step.cpp:{}: is this an endless loop?", line)));
  edit("work/step.cpp", "for (;;) {}", "{}");
  EXPECT_TRUE(titleGets("Reloaded"));
  xdotool("mousemove 1200 699 click 1");
  EXPECT_TRUE(titleGets("| 4.0000 s"));
  xdotool("key q");
  EXPECT_TRUE(viewer.exitsCleanly());
}

TEST_F(ViewerTest, PausesAtAJumpInEnergy) {
  edit("work/step.cpp", "world.defaultStep(dt);",
       "world.defaultStep(dt); if (std::abs(world.time - 0.5) < dt / 2) "
       "world.bodies[2].velocity.y() = 3;");
  view({"balls.toml"});
  EXPECT_TRUE(titleGets("0.5167 s | Paused at 0.5167 s: the energy jumped from 0.005 to 4.505 J"));
}

TEST_F(ViewerTest, OpensAFailedCheckAtItsMomentWithAGhost) {
  edit("work/response.cpp", "rub(a, b, contact, push);", "");
  view({"--check", "spheres.demo.rolling"});
  EXPECT_TRUE(titleGets("0.3000 s | spheres.demo.rolling falls short here."));
  const auto isGhost = [](Pixel pixel) { return contrast(pixel, {20, 153, 61, 255}) < 25; };
  EXPECT_GT(std::ranges::count_if(awaitPause().pixels, isGhost), 300);

  edit("work/response.cpp", "contact.normal, contact.point);",
       "contact.normal, contact.point); rub(a, b, contact, push);");
  EXPECT_TRUE(titleGets("spheres.demo.rolling passes."));
}

TEST(Viewer, SaysSoWhenThereIsNoDisplay) {
  unsetenv("DISPLAY");
  unsetenv("WAYLAND_DISPLAY");
  const ScriptedAnimation animation({}, [](double) { return Picture{}; });
  const ViewerSetup setup{"title", "video", {std::make_shared<ScriptedAnimation>(animation)}};
  EXPECT_THAT([&] { runViewer(setup); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("no display")));
}

}  // namespace
}  // namespace tumble::graphics
