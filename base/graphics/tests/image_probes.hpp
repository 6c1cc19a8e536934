// Measurements of images, for tests.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/graphics/gl/image.hpp"

namespace tumble::graphics {

/// The largest difference in any channel.
inline int contrast(Pixel a, Pixel b) {
  return std::max(
      {std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

/// How many pixels differ visibly between two images of one size.
inline int countChanged(const Image& a, const Image& b) {
  int count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i)
    count += contrast(a.pixels[i], b.pixels.at(i)) > 16;
  return count;
}

/// The share of the image that has the colour of the failure banner.
inline double bannerShare(const Image& image) {
  const auto count = std::count_if(image.pixels.begin(), image.pixels.end(), [](Pixel pixel) {
    return contrast(pixel, {185, 33, 40, 255}) < 14;
  });
  return static_cast<double>(count) / static_cast<double>(image.pixels.size());
}

/// What a shell command prints.
inline std::string outputOf(const std::string& command) {
  std::string output;
  FILE* stream = popen(command.c_str(), "r");
  if (stream == nullptr) return output;
  std::string block(1 << 16, '\0');
  while (const std::size_t n = std::fread(block.data(), 1, block.size(), stream))
    output.append(block, 0, n);
  pclose(stream);
  return output;
}

/// The first frame that ffmpeg decodes from `input` (its options), or an empty image.
inline Image decodeFrame(const std::string& input, int width, int height) {
  const std::string bytes = outputOf("ffmpeg -nostdin -v error " + input +
                                     " -frames:v 1 -vf vflip -f rawvideo -pix_fmt rgba -");
  if (std::ssize(bytes) != 4L * width * height) return {};
  const auto* first = reinterpret_cast<const Pixel*>(bytes.data());
  return {width, height, {first, first + bytes.size() / sizeof(Pixel)}};
}

}  // namespace tumble::graphics
