// The choices about a frame that belong to whoever watches, and not to the simulation.
#pragma once

#include <string>

#include "base/graphics/gl/view.hpp"
#include "base/picture/animation.hpp"

namespace tumble::graphics {

struct Presentation {
  explicit Presentation(const Staging& staging)
      : camera(staging.camera), tileSize(tileSizeFor(staging.camera)), speed(staging.speed) {}

  Camera camera;
  float tileSize;  ///< in metres; it stays as the camera moves, to give a steady sense of scale
  double speed;
  bool wireframe = false;
  bool showContacts = false;
  std::string status;  ///< such as "paused"
  std::string help;
};

}  // namespace tumble::graphics
