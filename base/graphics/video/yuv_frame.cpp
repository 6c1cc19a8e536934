#include "base/graphics/video/yuv_frame.hpp"

#include <algorithm>
#include <cstring>

namespace tumble::graphics {
namespace {

// With R, G and B from 0 to 1, and L = 0.2126 R + 0.7152 G + 0.0722 B:
//   Y = 16 + 219 L,   U = 128 + 224 (B - L) / 1.8556,   V = 128 + 224 (R - L) / 1.5748.
// The weights below are those, for bytes, times 2¹⁶.
std::uint8_t luma(Pixel p) {
  return static_cast<std::uint8_t>(
      16 + ((11966 * p.red + 40254 * p.green + 4064 * p.blue + (1 << 15)) >> 16));
}

/// `weighted` is summed over four pixels, which makes its scale 2¹⁸.
std::uint8_t chroma(int weighted) {
  return static_cast<std::uint8_t>(128 + ((weighted + (1 << 17)) >> 18));
}

}  // namespace

YuvFrame::YuvFrame(int width, int height)
    : bytes_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * 3 / 2) {}

void YuvFrame::update(const Image& image, const Image& previous) {
  constexpr int stripLength = 64;
  for (int y = 0; y < image.height; y += 2) {
    for (int x = 0; x < image.width; x += stripLength) {
      const int length = std::min(stripLength, image.width - x);
      const auto differs = [&](int row) {
        const std::size_t size = static_cast<std::size_t>(length) * sizeof(Pixel);
        return std::memcmp(image.row(row) + x, previous.row(row) + x, size) != 0;
      };
      if (previous.pixels.empty() || differs(y) || differs(y + 1))
        convertStrip(image, x, y, length);
    }
  }
}

/// A strip is two rows high.
void YuvFrame::convertStrip(const Image& image, int left, int top, int length) {
  const std::ptrdiff_t width = image.width;
  const std::ptrdiff_t area = width * image.height;
  const Pixel* upper = image.row(top);
  const Pixel* lower = image.row(top + 1);
  std::uint8_t* y = bytes_.data() + top * width;
  std::uint8_t* u = bytes_.data() + area + top * width / 4;
  std::uint8_t* v = u + area / 4;
  for (int x = left; x < left + length; x += 2) {
    const Pixel a = upper[x], b = upper[x + 1], c = lower[x], d = lower[x + 1];
    y[x] = luma(a);
    y[x + 1] = luma(b);
    y[width + x] = luma(c);
    y[width + x + 1] = luma(d);
    const int red = a.red + b.red + c.red + d.red;
    const int green = a.green + b.green + c.green + d.green;
    const int blue = a.blue + b.blue + c.blue + d.blue;
    u[x / 2] = chroma(-6596 * red - 22188 * green + 28784 * blue);
    v[x / 2] = chroma(28784 * red - 26145 * green - 2639 * blue);
  }
}

}  // namespace tumble::graphics
