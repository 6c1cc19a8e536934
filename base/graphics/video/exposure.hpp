// Motion blur: a frame is the mean of several pictures, taken while the shutter is open.
#pragma once

#include "base/graphics/gl/image.hpp"
#include "base/graphics/passes/view.hpp"

namespace tumble::graphics {

/// Of pictures at even times, as few as leave no gap of over two pixels between the places of a
/// figure, still at even times. All take the time of the first, to keep the clock sharp.
std::vector<Picture> worthDrawing(std::vector<Picture> pictures, const View& view);

class Exposure {
 public:
  /// Up to 257 images of one size.
  void add(const Image& image);

  /// Replaces the pixels of `image` by the mean.
  void develop(Image& image) const;

 private:
  std::vector<std::uint16_t> sums_;
  unsigned count_ = 0;
};

}  // namespace tumble::graphics
