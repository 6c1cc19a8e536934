// Draws a Picture with OpenGL 3.3, for the window and the videos alike.
#pragma once

#include <tuple>

#include "base/graphics/passes/overlay.hpp"
#include "base/graphics/passes/solid_pass.hpp"
#include "base/picture/animation.hpp"

namespace tumble::graphics {

/// The choices about a frame that belong to whoever watches, and not to the simulation.
struct Presentation {
  explicit Presentation(const Staging& staging)
      : camera(staging.camera), tileSize(tileSizeFor(staging.camera)), speed(staging.speed) {}

  Camera camera;
  float tileSize;  ///< in metres; it stays as the camera moves, to give a steady sense of scale
  double speed;
  bool wireframe = false;
  bool showContacts = false;
  std::string status;  ///< such as "paused"
};

/// For example "1.50 s · slow motion ×0.25".
std::string clockText(double time, double speed);

/// It often runs with no graphics card, where every pixel shaded costs processor time. So it shades
/// only the pixels that figures and their shadows cover, once each, and smooths edges by geometry.
class Renderer {
 public:
  /// The canvas holds the frame until the next call.
  const Canvas& draw(const Picture& picture, const Presentation& presentation, glm::ivec2 size);

 private:
  bool updateBackdrop(const View& view, const std::vector<VisiblePlane>& planes, float tileSize);
  void drawMarks(const DrawList& list, const View& view, Depth depth);
  void addCaptions(const Picture& picture, const Presentation& presentation, const View& view);

  Program skyAndPlanes_{{shaders::backdrop}, "MOST_PLANES " + std::to_string(DrawList::mostPlanes)};
  Program stroke_{shaders::stroke};
  SolidPass solids_;
  Overlay overlay_;
  std::optional<std::tuple<View, std::vector<VisiblePlane>, float>> inBackdrop_;
  std::optional<Canvas> backdrop_, canvas_;
};

}  // namespace tumble::graphics
