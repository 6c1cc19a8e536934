// Draws a Picture with OpenGL 3.3, for the window and the videos alike.
#pragma once

#include <optional>

#include "base/graphics/passes/backdrop.hpp"
#include "base/graphics/passes/overlay.hpp"
#include "base/graphics/passes/presentation.hpp"
#include "base/graphics/passes/solids.hpp"

namespace tumble::graphics {

/// It often runs with no graphics card, where every pixel shaded costs processor time. So it shades
/// only the pixels that figures and their shadows cover, once each, and smooths edges by geometry.
class Renderer {
 public:
  /// The canvas holds the frame until the next call.
  const Canvas& draw(const Picture& picture, const Presentation& presentation, glm::ivec2 size);

 private:
  void drawContacts(const std::vector<Figure>& contacts, const View& view);
  void drawStrokes(const Pen& pen, const View& view);

  Backdrop backdrop_;
  Solids solids_;
  Program strokeProgram_{"stroke"};
  Instances<Stroke> strokes_{4};
  Overlay overlay_;
  std::optional<Canvas> canvas_;
};

}  // namespace tumble::graphics
