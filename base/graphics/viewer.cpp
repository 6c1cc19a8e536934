#include "base/graphics/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <thread>
#include <utility>
#include <vector>

#include "base/graphics/orbit_camera.hpp"
#include "base/graphics/playback.hpp"
#include "base/graphics/renderer.hpp"
#include "base/graphics/window.hpp"

namespace tumble {
namespace {

class Viewer {
 public:
  Viewer(Animation& animation, const std::string& title, bool startPaused)
      : animation_(animation),
        window_(title, {1280, 720}, /*visible=*/true),
        playback_(animation, startPaused),
        presentation_(animation.staging()),
        camera_(presentation_.camera) {
    presentation_.help =
        "space pause · s step · r reset · w wireframe · c contacts · drag orbit · right-drag pan · "
        "wheel zoom · q quit";
    glfwSwapInterval(1);
    listen();
  }

  void run() {
    using Clock = std::chrono::steady_clock;
    // Not every driver waits for the screen, and drawing faster than this would be wasted.
    constexpr std::chrono::microseconds shortestFrame(1'000'000 / 60);
    Clock::time_point previous = Clock::now();
    while (glfwWindowShouldClose(window_.handle()) == GLFW_FALSE) {
      if (std::exchange(stale_, false)) draw();
      const bool wasRunning = playback_.isRunning();
      if (wasRunning) std::this_thread::sleep_until(previous + shortestFrame);
      handleEvents(/*wait=*/!wasRunning);

      const Clock::time_point now = Clock::now();
      const std::chrono::duration<double> elapsed = now - std::exchange(previous, now);
      if (wasRunning) playback_.pass(elapsed.count());
      stale_ = stale_ || wasRunning;
    }
  }

 private:
  static Viewer& of(GLFWwindow* window) {
    return *static_cast<Viewer*>(glfwGetWindowUserPointer(window));
  }

  /// Keys are only queued here: they run the simulation, which may throw, and GLFW is written in C.
  void listen() {
    GLFWwindow* handle = window_.handle();
    glfwSetWindowUserPointer(handle, this);
    // Characters, unlike key codes, follow the keyboard's layout.
    glfwSetCharCallback(handle,
                        [](GLFWwindow* w, unsigned typed) { of(w).typed_.push_back(typed); });
    glfwSetKeyCallback(handle, [](GLFWwindow* w, int key, int, int action, int) {
      if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) of(w).typed_.push_back('q');
    });
    glfwSetCursorPosCallback(handle, [](GLFWwindow* w, double x, double y) {
      of(w).onPointer({x, y});
    });
    glfwSetScrollCallback(handle, [](GLFWwindow* w, double, double notches) {
      of(w).camera_.zoom(notches);
      of(w).stale_ = true;
    });
    glfwSetWindowRefreshCallback(handle, [](GLFWwindow* w) { of(w).stale_ = true; });
    glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* w, int, int) { of(w).stale_ = true; });
    glfwGetCursorPos(handle, &pointer_.x, &pointer_.y);
  }

  void handleEvents(bool wait) {
    (wait ? glfwWaitEvents : glfwPollEvents)();
    for (const unsigned typed : std::exchange(typed_, {})) {
      onTyped(typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed);
      stale_ = true;
    }
  }

  void onTyped(unsigned character) {
    if (character == ' ') playback_.togglePause();
    if (character == 's') playback_.step();
    if (character == 'r') playback_.reset();
    if (character == 'w') presentation_.wireframe = !presentation_.wireframe;
    if (character == 'c') presentation_.showContacts = !presentation_.showContacts;
    if (character == 'q') glfwSetWindowShouldClose(window_.handle(), GLFW_TRUE);
  }

  void onPointer(glm::dvec2 pointer) {
    GLFWwindow* handle = window_.handle();
    int height = 0;
    glfwGetWindowSize(handle, nullptr, &height);
    const glm::dvec2 drag =
        (pointer - std::exchange(pointer_, pointer)) / std::max<double>(height, 1);
    const auto held = [handle](int button) {
      return glfwGetMouseButton(handle, button) == GLFW_PRESS;
    };
    const bool shift = glfwGetKey(handle, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS ||
                       glfwGetKey(handle, GLFW_KEY_RIGHT_SHIFT) == GLFW_PRESS;
    if (held(GLFW_MOUSE_BUTTON_LEFT) && !shift) {
      camera_.orbit(drag);
    } else if (held(GLFW_MOUSE_BUTTON_LEFT) || held(GLFW_MOUSE_BUTTON_RIGHT) ||
               held(GLFW_MOUSE_BUTTON_MIDDLE)) {
      camera_.pan(drag);
    } else {
      return;
    }
    stale_ = true;
  }

  void draw() {
    const glm::ivec2 size = window_.drawableSize();
    if (size.x == 0 || size.y == 0) return;  // minimised
    presentation_.camera = camera_.camera();
    presentation_.status = playback_.isOver() ? "ended" : playback_.isPaused() ? "paused" : "";
    renderer_.draw(animation_.picture(), presentation_, size).copyToWindow();
    glfwSwapBuffers(window_.handle());
  }

  Animation& animation_;
  graphics::Window window_;
  graphics::Renderer renderer_;
  graphics::Playback playback_;
  graphics::Presentation presentation_;
  graphics::OrbitCamera camera_;
  glm::dvec2 pointer_{0};
  std::vector<unsigned> typed_;
  bool stale_ = true;  ///< whether the window needs drawing again
};

}  // namespace

void runViewer(Animation& animation, const std::string& title, bool startPaused) {
  Viewer(animation, title, startPaused).run();
}

}  // namespace tumble
