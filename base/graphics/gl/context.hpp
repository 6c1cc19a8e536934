// OpenGL 3.3 core contexts. Each is current on the thread that opens it, and lasts as long as its
// pointer. Opening one throws std::runtime_error if it cannot be had.
#pragma once

#include <epoxy/gl.h>
// epoxy has to come first, or GLFW includes the system's OpenGL header.
#include <GLFW/glfw3.h>

#include <glm/glm.hpp>
#include <memory>
#include <string>

namespace tumble::graphics {

/// That of a new GLFW window.
std::shared_ptr<GLFWwindow> openWindow(const std::string& title, glm::ivec2 size, bool visible);

/// One that shows nothing. It comes from EGL, which needs no display, or else from a hidden window.
std::shared_ptr<void> openOffscreenContext();

}  // namespace tumble::graphics
