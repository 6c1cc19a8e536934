#include "base/graphics/window/viewer.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <thread>

#include "base/graphics/passes/renderer.hpp"
#include "base/graphics/window/gui.hpp"
#include "base/graphics/window/orbit_camera.hpp"
#include "base/graphics/window/panels.hpp"
#include "base/graphics/window/picking.hpp"
#include "base/graphics/window/playhead.hpp"

namespace tumble {
namespace {

using namespace graphics;
using Clock = std::chrono::steady_clock;

constexpr Colour selectionColour{1, 0.76F, 0.1F};
constexpr Colour ghostColour{0.1F, 0.75F, 0.3F};

std::string freeVideoName(const std::string& stem) {
  std::string name = stem + ".mp4";
  for (int n = 2; std::filesystem::exists(name); ++n) name = fmt::format("{}-{}.mp4", stem, n);
  return name;
}

/// Whether its centre has gone through a plane, which then hides it.
bool isBuried(const Actor& actor, const Picture& picture) {
  return std::ranges::any_of(picture.figures, [&](const Figure& figure) {
    const glm::mat4x3 plane = columnsOf(figure);
    return figure.kind == Figure::Kind::Plane &&
           glm::dot(glm::vec3(toVector(actor.position)) - plane[3], plane[1]) < 0;
  });
}

class Viewer {
 public:
  explicit Viewer(const ViewerSetup& setup) : setup_(setup) {
    presentation_.showContacts = true;
    glfwSwapInterval(1);
    show(setup.first);
  }

  void run() {
    // Not every driver waits for the screen, and drawing faster than this would be wasted.
    constexpr std::chrono::microseconds shortestFrame(1'000'000 / 60);
    Clock::time_point previous = Clock::now();
    while (glfwWindowShouldClose(window_.get()) == GLFW_FALSE) {
      std::this_thread::sleep_until(previous + shortestFrame);
      const bool busy = playhead_->isRunning() || goal_ || gui_.isStale();
      busy ? glfwPollEvents() : glfwWaitEventsTimeout(0.1);
      if (const auto news = setup_.poll ? setup_.poll() : std::nullopt) show(*news);
      const Clock::time_point now = Clock::now();
      const std::chrono::duration<double> elapsed = now - std::exchange(previous, now);
      if (busy) frame(elapsed.count());
    }
  }

 private:
  /// New code takes over at the same moment if the old was paused, and else from the start.
  void show(const Showing& news) {
    notify(news.notice, news.noticeIsError);
    if (!news.animation) return;
    std::optional<double> pauseAt = news.pauseAt;
    if (!pauseAt && goal_) pauseAt = goal_->time;
    if (!pauseAt && playhead_ && playhead_->isPaused()) pauseAt = timeline_->picture().time;
    playhead_.reset();
    timeline_.emplace(*news.animation);
    showing_ = news;
    timeline_->showOverlays(choices_.overlays);
    playhead_.emplace(*timeline_);
    if (pauseAt) goal_ = {*pauseAt, /*passesJumps=*/true};
    approachGoal();
  }

  /// What is not simulated yet is taken in pieces, so that the window stays alive on a long way.
  void approachGoal() {
    const Staging staging = timeline_->staging();
    const Clock::time_point due = Clock::now() + std::chrono::milliseconds(100);
    while (goal_ && Clock::now() < due) {
      const double known = timeline_->moments().rbegin()->second.picture.time;
      const double next = std::min(goal_->time, known + std::max(staging.speed / 30, staging.dt));
      playhead_->seek(next);
      const bool jumped = heedAlarm();
      if (!jumped && (next == goal_->time || playhead_->isOver())) goal_.reset();
    }
  }

  void notify(const std::string& text, bool isError) {
    showing_.notice = text;
    showing_.noticeIsError = isError;
    gui_.makeStale();
  }

  void frame(double seconds) {
    playhead_->pass(seconds, choices_.pace);
    heedAlarm();

    gui_.beginFrame(seconds);
    Wishes wishes{gui_.takeTyped(), {}};
    showTimeBar(*timeline_, playhead_->isRunning(), wishes);
    showSidePanel(*timeline_, static_cast<bool>(showing_.ghost), choices_, wishes);
    // A failure's banner takes the bottom of the picture.
    showNotice(showing_.notice, showing_.noticeIsError, !timeline_->picture().failure.empty());
    followPointer();
    drawScene();
    gui_.endFrame();
    retitle("");

    for (const unsigned key : wishes.keys) obey(key);
    if (wishes.time) goal_ = {*wishes.time, /*passesJumps=*/false};
    approachGoal();
    if (choices_.overlays != timeline_->overlays()) timeline_->showOverlays(choices_.overlays);
    heedAlarm();
  }

  /// Whether the timeline has just stopped short at a jump.
  bool heedAlarm() {
    const std::optional<std::string> alarm = timeline_->takeAlarm();
    if (!alarm || !choices_.pauseAtJump || (goal_ && goal_->passesJumps)) return alarm.has_value();
    goal_.reset();
    playhead_->seek(timeline_->picture().time);
    notify(*alarm, true);
    return true;
  }

  void obey(unsigned key) {
    if (key == Gui::up || key == Gui::down) return timeline_->press(key == Gui::up ? "up" : "down");
    if (key > '~') return;
    const std::string letter(1, static_cast<char>(key));
    if (letter.find_first_of(" s.,rwcvq") != 0) return timeline_->press(letter);
    if (key != 'w' && key != 'c') goal_.reset();
    if (key == ' ') playhead_->isRunning() ? playhead_->pause() : playhead_->play();
    if (key == 's' || key == '.') playhead_->step();
    if (key == ',') playhead_->seek(timeline_->picture().time - timeline_->staging().dt);
    if (key == 'r') playhead_->reset();
    if (key == 'w') choices_.wireframe = !choices_.wireframe;
    if (key == 'c') toggleContacts();
    if (key == 'v') record();
    if (key == 'q') glfwSetWindowShouldClose(window_.get(), GLFW_TRUE);
  }

  void toggleContacts() {
    const bool on = choices_.overlays.contains("contacts");
    for (const std::string& name : timeline_->overlayNames()) {
      if (name != "contacts" && name != "normals") continue;
      choices_.overlays.erase(name);
      if (!on) choices_.overlays.insert(name);
    }
  }

  /// In the window's units.
  static glm::vec2 pictureSize() {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    return glm::max(glm::vec2(window.x - sidePanelWidth, window.y - timeBarHeight), 16.0F);
  }

  /// A click selects. A drag pulls the body that it starts on, or else moves the camera.
  void followPointer() {
    const ImGuiIO& io = ImGui::GetIO();
    if (!io.MouseDown[0] && grip_) {
      grip_.reset();
      pullTarget_.reset();
      timeline_->hold({});
    }
    if (io.WantCaptureMouse) return;
    const View view(camera_.camera(), glm::ivec2(pictureSize()));
    const glm::dvec2 pointer(io.MousePos.x, io.MousePos.y);
    if (ImGui::IsMouseClicked(0) && !gui_.isControlDown() && !gui_.isShiftDown()) {
      grip_ = pick(timeline_->now().actors, view, pointer);
      if (grip_) choices_.selected = grip_->actor;
      if (grip_ && timeline_->now().find(grip_->actor)->mass == 0) grip_.reset();
      return;
    }
    const glm::dvec2 drag = glm::vec2(io.MouseDelta.x, io.MouseDelta.y) / pictureSize().y;
    if (io.MouseWheel != 0) camera_.zoom(io.MouseWheel);
    if (grip_) {
      if (!ImGui::IsMouseDragging(0, 4)) return;
      pullTo(glm::dvec3(view.eye) + grip_->depth * rayThrough(view, pointer));
    } else if (io.MouseDown[0] && !gui_.isShiftDown()) {
      camera_.orbit(drag);
    } else if (io.MouseDown[0] || io.MouseDown[1] || io.MouseDown[2]) {
      camera_.pan(drag);
    }
  }

  /// A pull takes time to act, so it sets the clock running.
  void pullTo(glm::dvec3 target) {
    if (!pullTarget_) playhead_->play();
    goal_.reset();
    pullTarget_ = target;
    const glm::dvec3 grip = grip_->grip;
    timeline_->hold(Pull{grip_->actor, {grip.x, grip.y, grip.z}, {target.x, target.y, target.z}});
  }

  Picture annotatedPicture() const {
    const Moment& moment = timeline_->now();
    Picture picture = moment.picture;
    std::vector<Figure>& marks = picture.contacts = {};
    for (const std::string& name : timeline_->overlays()) {
      std::ranges::copy(moment.overlays.at(name), std::back_inserter(marks));
    }
    if (showing_.ghost && choices_.ghost) {
      for (const Figure& figure : showing_.ghost(picture.time)) {
        marks.emplace_back(figure).colour = ghostColour;
      }
    }
    for (const Actor& actor : moment.actors) {
      if (showing_.ghost && isBuried(actor, picture)) marks.push_back(haloOf(actor, actor.colour));
    }
    const Actor* selected = moment.find(choices_.selected);
    if (selected != nullptr) marks.push_back(haloOf(*selected, selectionColour));
    if (selected != nullptr && pullTarget_) {
      const glm::vec3 from = worldFromActor(*selected, grip_->grip);
      const glm::vec3 along = glm::vec3(*pullTarget_) - from;
      const std::array<float, 12> placed{along.x, along.y, along.z, 0,      0,      0,
                                         0,       0,       0,       from.x, from.y, from.z};
      marks.push_back({Figure::Kind::Arrow, Figure::Style::Plain, placed, selectionColour, {}});
    }
    return picture;
  }

  void drawScene() {
    const auto [densityAcross, density] = ImGui::GetIO().DisplayFramebufferScale;
    if (densityAcross == 0 || density == 0) return;  // minimised
    // The mouse has the camera until the scene next moves it.
    const std::optional<Camera>& directed = timeline_->picture().camera;
    if (std::exchange(directed_, directed) != directed && directed)
      camera_ = OrbitCamera(*directed);
    presentation_.camera = camera_.camera();
    presentation_.wireframe = choices_.wireframe;
    presentation_.speed = timeline_->staging().speed * static_cast<double>(choices_.pace);
    presentation_.status = playhead_->isOver() ? "ended" : playhead_->isPaused() ? "paused" : "";
    renderer_.draw(annotatedPicture(), presentation_, glm::ivec2(density * pictureSize()))
        .copyToWindow({0, static_cast<int>(density * timeBarHeight)});
  }

  /// The title tells a screen reader what the picture cannot. With no news, it gives the notice.
  void retitle(std::string news) {
    std::string title = setup_.title;
    if (!playhead_->isRunning()) title += fmt::format(" | {:.4f} s", timeline_->picture().time);
    const Actor* selected = timeline_->now().find(choices_.selected);
    if (selected != nullptr) title += " | " + selected->name;
    if (news.empty()) news = showing_.notice.substr(0, showing_.notice.find('\n'));
    if (!news.empty()) title += " | " + news;
    if (const std::string& failure = timeline_->picture().failure; !failure.empty())
      title += " | " + failure;
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_.get(), title.c_str());
  }

  void record() {
    const VideoFormat format{.overlays = {choices_.overlays.begin(), choices_.overlays.end()},
                             .wireframe = choices_.wireframe,
                             .speed = presentation_.speed,
                             .camera = camera_.camera()};
    timeline_->run().reset();
    const std::string file = freeVideoName(setup_.videoName);
    glfwMakeContextCurrent(nullptr);  // the video has a context of its own
    try {
      setup_.record(timeline_->run(), file, format, [&](int done, int total) {
        retitle(fmt::format("Recording, {}%. Escape stops.", 100 * done / total));
        glfwPollEvents();
        if (std::ranges::count(gui_.takeTyped(), 'q') > 0) {
          throw std::runtime_error("you stopped it");
        }
      });
      notify("Wrote " + file, false);
    } catch (const std::runtime_error& error) {
      notify(fmt::format("No video was written: {}", error.what()), true);
    }
    glfwMakeContextCurrent(window_.get());
  }

  const ViewerSetup& setup_;
  std::shared_ptr<GLFWwindow> window_ = openWindow(setup_.title, {1280, 720}, /*visible=*/true);
  Renderer renderer_;
  Gui gui_{window_.get()};
  Presentation presentation_{setup_.first.animation->staging()};
  OrbitCamera camera_{presentation_.camera};
  std::optional<Camera> directed_;
  Choices choices_;

  Showing showing_;  ///< with the latest notice in place of its own
  std::optional<Timeline> timeline_;
  std::optional<Playhead> playhead_;

  /// A time that the clock is on its way to.
  struct Goal {
    double time;
    bool passesJumps;
  };
  std::optional<Goal> goal_;

  std::optional<Pick> grip_;
  std::optional<glm::dvec3> pullTarget_;
  std::string title_;
};

}  // namespace

void runViewer(const ViewerSetup& setup) {
  Viewer(setup).run();
}

}  // namespace tumble
