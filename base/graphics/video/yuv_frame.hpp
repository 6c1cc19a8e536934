// A frame as video stores it: brightness (Y) for each pixel, then blueness (U) and redness (V) for
// each square of four. This is "yuv420p", with the weights and limited range of ITU-R BT.709.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/graphics/gl/image.hpp"

namespace tumble::graphics {

class YuvFrame {
 public:
  /// Both must be even.
  YuvFrame(int width, int height);

  /// Converts the parts of `image` that differ from `previous`, which is the image last given, or
  /// an empty one.
  void update(const Image& image, const Image& previous);

  std::span<const std::uint8_t> bytes() const { return bytes_; }

 private:
  void convertStrip(const Image& image, int left, int top, int length);

  std::vector<std::uint8_t> bytes_;
};

}  // namespace tumble::graphics
