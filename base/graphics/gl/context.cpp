#include "base/graphics/gl/context.hpp"

#include <fmt/format.h>

#include <array>
#include <mutex>
#include <stdexcept>

#ifdef TUMBLE_HAS_EGL
#define EGL_NO_X11  // X11's headers define macros with everyday names
#include <epoxy/egl.h>
#endif

namespace tumble::graphics {
namespace {

/// GLFW keeps one list of windows for all threads.
std::mutex windowListMutex;

void closeWindow(GLFWwindow* window) {
  const std::lock_guard lock(windowListMutex);
  glfwDestroyWindow(window);
}

[[noreturn]] void failToOpenWindow(const char* advice) {
  const char* reason = nullptr;
  glfwGetError(&reason);
  throw std::runtime_error(fmt::format("cannot open a window ({}): {}",
                                       reason != nullptr ? reason : "no reason given", advice));
}

#ifdef TUMBLE_HAS_EGL
EGLDisplay openSurfacelessDisplay() {
  if (!epoxy_has_egl() ||
      !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    return EGL_NO_DISPLAY;
  }
  constexpr EGLenum surfacelessPlatform = 0x31DD;  // epoxy's header has no name for it
  EGLDisplay display = eglGetPlatformDisplayEXT(surfacelessPlatform, nullptr, nullptr);
  return eglInitialize(display, nullptr, nullptr) == EGL_TRUE ? display : EGL_NO_DISPLAY;
}

std::shared_ptr<void> openEglContext() {
  // All threads share it, so it is never terminated.
  static EGLDisplay display = openSurfacelessDisplay();
  if (display == EGL_NO_DISPLAY || eglBindAPI(EGL_OPENGL_API) != EGL_TRUE) return nullptr;
  // The core profile is EGL's default.
  const std::array attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLContext handle = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, attributes.data());
  if (handle == EGL_NO_CONTEXT) return nullptr;
  const std::shared_ptr<void> context(handle, [](EGLContext done) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, done);
    eglReleaseThread();
  });
  return eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handle) ? context : nullptr;
}
#endif

}  // namespace

std::shared_ptr<GLFWwindow> openWindow(const std::string& title, glm::ivec2 size, bool visible) {
  const std::lock_guard lock(windowListMutex);
  if (glfwInit() != GLFW_TRUE) {
    failToOpenWindow("there seems to be no display. Use a desktop, WSLg or `ssh -X`");
  }
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS offers 3.3 no other way
  glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
  if (window == nullptr) failToOpenWindow("OpenGL 3.3 is needed; Mesa (libgl1-mesa-dri) has it");
  glfwMakeContextCurrent(window);
  return {window, closeWindow};
}

std::shared_ptr<void> openOffscreenContext() {
#ifdef TUMBLE_HAS_EGL
  if (std::shared_ptr<void> context = openEglContext()) return context;
#endif
  try {
    return openWindow("Tumble", glm::ivec2(16), /*visible=*/false);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "cannot draw: Mesa's EGL (libegl1, libegl-mesa0, libgl1-mesa-dri) is missing, and {}",
        error.what()));
  }
}

}  // namespace tumble::graphics
