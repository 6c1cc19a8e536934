#include "base/graphics/gl/offscreen_context.hpp"

#include <fmt/core.h>

#include <array>
#include <stdexcept>

#ifdef TUMBLE_HAS_EGL
#define EGL_NO_X11  // X11's headers define macros with everyday names
#include <epoxy/egl.h>
#endif

namespace tumble::graphics {
namespace {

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

/// All threads share it, so it is never terminated.
EGLDisplay surfacelessDisplay() {
  static EGLDisplay display = openSurfacelessDisplay();
  return display;
}

void destroyEglContext(EGLContext context) {
  eglMakeCurrent(surfacelessDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(surfacelessDisplay(), context);
  eglReleaseThread();
}

EGLContext createEglContext() {
  EGLDisplay display = surfacelessDisplay();
  if (display == EGL_NO_DISPLAY || eglBindAPI(EGL_OPENGL_API) != EGL_TRUE) return nullptr;
  const std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                         3,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         3,
                                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                         EGL_NONE};
  EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, attributes.data());
  if (context == EGL_NO_CONTEXT) return nullptr;
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE) return context;
  destroyEglContext(context);
  return nullptr;
}
#else
void destroyEglContext(void* /*context*/) {}

void* createEglContext() {
  return nullptr;
}
#endif

}  // namespace

OffscreenContext::OffscreenContext() : eglContext_(createEglContext()) {
  if (eglContext_ != nullptr) return;
  try {
    hiddenWindow_.emplace("Tumble", glm::ivec2(16), /*visible=*/false);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format(
        "cannot draw: Mesa's EGL (libegl1, libegl-mesa0, libgl1-mesa-dri) is missing, and {}",
        error.what()));
  }
}

OffscreenContext::~OffscreenContext() {
  if (eglContext_ != nullptr) destroyEglContext(eglContext_);
}

}  // namespace tumble::graphics
