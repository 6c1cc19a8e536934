#include "base/graphics/window/gui.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <stdexcept>

#include "base/graphics/passes/font.hpp"

namespace tumble::graphics {
namespace {

bool isDown(GLFWwindow* window, int key) {
  return glfwGetKey(window, key) == GLFW_PRESS;
}

}  // namespace

Gui::Gui(GLFWwindow* window) : window_(window), pointer_(1) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowBorderSize = 0;
  style.WindowPadding = {12, 10};
  style.FrameRounding = style.GrabRounding = 4;
  style.Colors[ImGuiCol_WindowBg] = {0.10F, 0.13F, 0.19F, 1};
  style.Colors[ImGuiCol_TextDisabled] = {0.64F, 0.69F, 0.77F, 1};
  // Latin, Greek, Cyrillic, and the punctuation and mathematics of the checks' messages.
  static constexpr std::array<ImWchar, 7> letters{0x20, 0x24F, 0x370, 0x4FF, 0x2010, 0x22FF, 0};
  ImGui::GetIO().Fonts->AddFontFromFileTTF(findFontFile().c_str(), 16, nullptr, letters.data());
  if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
    throw std::runtime_error("Dear ImGui cannot load OpenGL");
  }
  listen();
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

Gui& Gui::touched(GLFWwindow* window) {
  Gui& gui = *static_cast<Gui*>(glfwGetWindowUserPointer(window));
  gui.makeStale();
  return gui;
}

/// Input is only queued here: it runs the simulation, which may throw, and GLFW is written in C.
void Gui::listen() {
  glfwSetWindowUserPointer(window_, this);
  // Characters, unlike key codes, follow the keyboard's layout.
  glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned typed) {
    touched(w).typed_.push_back(typed >= 'A' && typed <= 'Z' ? typed - 'A' + 'a' : typed);
  });
  glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int, int action, int) {
    if (action == GLFW_RELEASE) return;
    if (key == GLFW_KEY_ESCAPE) touched(w).typed_.push_back('q');
    if (key == GLFW_KEY_LEFT) touched(w).typed_.push_back(',');
    if (key == GLFW_KEY_RIGHT) touched(w).typed_.push_back('.');
    if (key == GLFW_KEY_UP) touched(w).typed_.push_back(up);
    if (key == GLFW_KEY_DOWN) touched(w).typed_.push_back(down);
  });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
    auto& states = touched(w).pointer_;
    states.push_back({{x, y}, states.back().buttons});
  });
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int) {
    auto& states = touched(w).pointer_;
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    states.push_back(states.back());
    states.back().buttons[static_cast<std::size_t>(button)] = action == GLFW_PRESS;
  });
  glfwSetScrollCallback(
      window_, [](GLFWwindow* w, double, double notches) { touched(w).notches_ += notches; });
  glfwSetWindowRefreshCallback(window_, [](GLFWwindow* w) { touched(w); });
  glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* w, int, int) { touched(w); });
  glfwGetCursorPos(window_, &pointer_[0].place.x, &pointer_[0].place.y);
}

/// ImGui sees one state of the pointer in each frame. A press or a release gets a frame to itself,
/// so that a click is not lost however slowly the frames come.
void Gui::feedPointer() {
  for (bool first = true; pointer_.size() > 1; first = false) {
    const bool changes = pointer_[1].buttons != pointer_[0].buttons;
    if (changes && !first) break;
    pointer_.pop_front();
    makeStale();
    if (changes) break;
  }
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {static_cast<float>(pointer_[0].place.x), static_cast<float>(pointer_[0].place.y)};
  std::copy(pointer_[0].buttons.begin(), pointer_[0].buttons.end(), io.MouseDown);
  io.MouseWheel = static_cast<float>(std::exchange(notches_, 0));
}

void Gui::beginFrame(double seconds) {
  ImGuiIO& io = ImGui::GetIO();
  glm::ivec2 size(0), pixels(0);  // on a dense screen, pixels are smaller than the window's units
  glfwGetWindowSize(window_, &size.x, &size.y);
  glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
  io.DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
  const glm::vec2 density = glm::vec2(pixels) / glm::vec2(glm::max(size, 1));
  io.DisplayFramebufferScale = {density.x, density.y};
  io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
  feedPointer();
  framesDue_ = std::max(framesDue_ - 1, 0);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

bool Gui::isShiftDown() const {
  return isDown(window_, GLFW_KEY_LEFT_SHIFT) || isDown(window_, GLFW_KEY_RIGHT_SHIFT);
}

bool Gui::isControlDown() const {
  return isDown(window_, GLFW_KEY_LEFT_CONTROL) || isDown(window_, GLFW_KEY_RIGHT_CONTROL);
}

void Gui::endFrame() {
  ImGui::Render();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window_);
}

}  // namespace tumble::graphics
