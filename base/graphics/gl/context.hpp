// OpenGL 3.3 core contexts. Each is current on the thread that makes it, and throws
// std::runtime_error if it cannot be had.
#pragma once

#include <epoxy/gl.h>
// epoxy has to come first, or GLFW includes the system's OpenGL header.
#include <GLFW/glfw3.h>

#include <glm/glm.hpp>
#include <memory>
#include <string>

namespace tumble::graphics {

/// That of a new GLFW window.
class WindowContext {
 public:
  WindowContext(const std::string& title, glm::ivec2 size, bool visible);
  ~WindowContext();
  WindowContext(const WindowContext&) = delete;
  WindowContext& operator=(const WindowContext&) = delete;

  GLFWwindow* handle() const { return handle_; }

 private:
  GLFWwindow* handle_ = nullptr;
};

/// One that shows nothing. It comes from EGL, which needs no display, or else from a hidden window.
class OffscreenContext {
 public:
  OffscreenContext();

 private:
  std::shared_ptr<void> context_;
};

}  // namespace tumble::graphics
