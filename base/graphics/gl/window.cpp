#include "base/graphics/gl/window.hpp"

#include <fmt/core.h>

#include <mutex>
#include <stdexcept>

namespace tumble::graphics {
namespace {

/// GLFW keeps one list of windows for all threads.
std::mutex windowListMutex;

[[noreturn]] void failToOpenWindow(const char* advice) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw std::runtime_error(fmt::format("cannot open a window ({}): {}",
                                       reason != nullptr ? reason : "no reason given", advice));
}

}  // namespace

Window::Window(const std::string& title, glm::ivec2 size, bool visible) {
  const std::lock_guard lock(windowListMutex);
  if (glfwInit() != GLFW_TRUE) {
    failToOpenWindow("there seems to be no display. Use a desktop, WSLg or `ssh -X`");
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS offers 3.3 no other way
  glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  handle_ = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
  if (handle_ == nullptr) failToOpenWindow("OpenGL 3.3 is needed; Mesa (libgl1-mesa-dri) has it");
  glfwMakeContextCurrent(handle_);
}

Window::~Window() {
  const std::lock_guard lock(windowListMutex);
  glfwDestroyWindow(handle_);
}

glm::ivec2 Window::drawableSize() const {
  glm::ivec2 size(0);
  glfwGetFramebufferSize(handle_, &size.x, &size.y);
  return size;
}

}  // namespace tumble::graphics
