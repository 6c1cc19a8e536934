// An OpenGL 3.3 core context that shows nothing, current on the thread that makes it.
#pragma once

#include <optional>

#include "base/graphics/gl/window.hpp"

namespace tumble::graphics {

/// It comes from EGL, which needs no display, or else from a hidden window.
class OffscreenContext {
 public:
  /// Throws std::runtime_error if neither can be had.
  OffscreenContext();
  ~OffscreenContext();
  OffscreenContext(const OffscreenContext&) = delete;
  OffscreenContext& operator=(const OffscreenContext&) = delete;

 private:
  void* eglContext_;
  std::optional<Window> hiddenWindow_;
};

}  // namespace tumble::graphics
