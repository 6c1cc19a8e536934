// A GLFW window with an OpenGL 3.3 core context.
#pragma once

#include <epoxy/gl.h>
// epoxy has to come first, or GLFW includes the system's OpenGL header.
#include <GLFW/glfw3.h>

#include <glm/glm.hpp>
#include <string>

namespace tumble::graphics {

class Window {
 public:
  /// Makes its context current on this thread. Throws std::runtime_error if it cannot be opened.
  Window(const std::string& title, glm::ivec2 size, bool visible);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  GLFWwindow* handle() const { return handle_; }

  /// In pixels, which on a dense screen are smaller than the units of the window's size.
  glm::ivec2 drawableSize() const;

 private:
  GLFWwindow* handle_ = nullptr;
};

}  // namespace tumble::graphics
