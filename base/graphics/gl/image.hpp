// A frame's pixels in main memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tumble::graphics {

struct Pixel {
  std::uint8_t red, green, blue, alpha;
  bool operator==(const Pixel&) const = default;
};

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;  ///< the bottom row first, as OpenGL gives them

  /// Rows count from the top.
  const Pixel* row(int y) const { return pixels.data() + std::ptrdiff_t{height - 1 - y} * width; }
  Pixel at(int x, int y) const { return row(y)[x]; }
  bool operator==(const Image&) const = default;
};

}  // namespace tumble::graphics
