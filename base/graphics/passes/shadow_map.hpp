// The depth of the solids as the sun sees them. A point deeper than the map's value is in shadow.
#pragma once

#include <glm/glm.hpp>

#include "base/graphics/gl/canvas.hpp"
#include "base/graphics/gl/view.hpp"

namespace tumble::graphics {

/// It covers a square about the camera's target, well wider than the view there. Fitting it to the
/// solids instead would make shadows crawl as they move, and blur when one flies away.
class ShadowMap {
 public:
  ShadowMap();

  /// To the map's texture coordinates and depth, each from 0 to 1.
  static glm::mat4 shadowFromWorld(const View& view);

  /// In metres.
  static float texelWidth(const View& view);

  /// Empties the map and sends all drawing to it.
  void clearAndSelect() const;

  /// Keeps what it holds now.
  void save() const;

  /// Goes back to what was kept, and sends all drawing to the map.
  void restoreAndSelect() const;

  void bind() const { depth_.bind(); }

 private:
  Texture depth_, savedDepth_;
  Framebuffer framebuffer_, saved_;
};

}  // namespace tumble::graphics
