// Tables, lanes and walls fill much of a frame and seldom move. They need drawing only once, and
// then again only where a moving shadow falls on them.
#pragma once

#include "base/graphics/passes/draw_list.hpp"

namespace tumble::graphics {

class StillBoxes {
 public:
  /// Call it once a frame. It takes out the large boxes that have stood still for some frames.
  std::vector<Solid> takeFrom(std::vector<Solid>& boxes, const View& view);

 private:
  /// The large boxes of the last few frames. Each change of the still ones costs a whole frame, so
  /// a box that only pauses should not join them.
  std::array<std::vector<Solid>, 4> recent_;
  std::size_t frame_ = 0;
};

/// The tiles of the screen in which `casters` may throw a shadow on `boxes`. Neighbours in a row
/// are joined, and given as x, y, width and height in pixels from the bottom left.
std::vector<glm::ivec4> shadedTiles(const std::vector<Solid>& boxes, const Solids& casters,
                                    const View& view);

}  // namespace tumble::graphics
