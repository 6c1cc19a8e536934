// Tables, lanes and walls fill much of a frame and seldom move. They need drawing only once, and
// then again only where a moving shadow falls on them.
#pragma once

#include <optional>
#include <vector>

#include "base/graphics/passes/draw_list.hpp"

namespace tumble::graphics {

class StillBoxes {
 public:
  /// Call it once a frame. It takes out the large boxes that have stood still for some frames.
  std::vector<Solid> takeFrom(std::vector<Solid>& boxes, const View& view);

 private:
  struct Watched {
    Solid box;
    int framesStill;
  };

  std::optional<View> view_;
  std::vector<Watched> watched_;
};

/// The tiles of the screen in which some solids may cast a shadow on some boxes.
class ShadedTiles {
 public:
  ShadedTiles(const std::vector<Solid>& boxes, const View& view);

  void addCaster(const glm::mat4& worldFromFigure);

  /// Rows of neighbouring tiles, as x, y, width and height in pixels from the bottom left.
  std::vector<glm::ivec4> runs() const;

 private:
  /// A face that both the eye and the sun see. A point p, in world space, throws its shadow on
  /// `faceFromWorld * p`, whose x and y are from -1 to 1 on the face. Its z is positive above it.
  struct Face {
    glm::mat4 faceFromWorld;
    glm::mat4 clipFromFace;
  };

  void mark(const Face& face, glm::vec2 least, glm::vec2 most);

  glm::vec2 screenSize_;
  float blurWidth_;
  std::vector<Face> faces_;
  glm::ivec2 tiles_;
  std::vector<bool> marked_;
};

}  // namespace tumble::graphics
