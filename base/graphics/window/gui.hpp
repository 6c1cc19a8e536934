// Connects Dear ImGui to our window. Its own GLFW back end only samples the mouse in each frame,
// which loses drags when frames are slow, and it cannot tell when the window may rest.
#pragma once

#include <array>
#include <deque>
#include <utility>
#include <vector>

#include "base/graphics/gl/context.hpp"

namespace tumble::graphics {

/// It takes all of the window's input. The pointer is then read through ImGui.
class Gui {
 public:
  static constexpr unsigned up = 0x2191, down = 0x2193;

  explicit Gui(GLFWwindow* window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  /// Whether the window needs drawing again, for the sake of input or of being uncovered.
  bool isStale() const { return framesDue_ > 0 || pointer_.size() > 1; }

  /// ImGui needs a second frame to show the effect of the first, and a third to size a panel.
  void makeStale() { framesDue_ = 3; }

  /// The letters typed since the last call, in lower case. The arrow keys to the left and right
  /// give ',' and '.', and Escape gives 'q'. The other two arrows give `up` and `down`.
  std::vector<unsigned> takeTyped() { return std::exchange(typed_, {}); }

  /// Widgets are declared between these two. The second shows them over what is in the window.
  void beginFrame(double seconds);
  void endFrame();

  bool isShiftDown() const;
  bool isControlDown() const;

 private:
  struct PointerState {
    glm::dvec2 place{0};
    std::array<bool, 3> buttons{};
  };

  static Gui& touched(GLFWwindow* window);
  void listen();
  void feedPointer();

  GLFWwindow* window_;
  std::deque<PointerState> pointer_;  ///< the state that ImGui sees, and then those to come
  double notches_ = 0;
  std::vector<unsigned> typed_;
  int framesDue_ = 3;
};

}  // namespace tumble::graphics
