// The writers of other tools' files. In each, a name is data and can never be read as a command.
#pragma once

#include <ostream>

#include "grader/authoring/exports/bake.hpp"

namespace tumble {

/// Binary glTF 2.0. Throws std::runtime_error if this program was built without tinygltf.
void writeGlb(const BakedScene& scene, std::ostream& out);

/// A Maya script that builds the scene and sets its keys.
void writeMel(const BakedScene& scene, std::ostream& out);

/// RenderMan's ASCII bytestream, with a frame block for each frame.
void writeRib(const BakedScene& scene, std::ostream& out);

/// Renderers work on amounts of light, and a scene's colours are sRGB.
inline std::array<double, 3> linearLight(const Colour& colour) {
  const auto decode = [](double c) {
    return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
  };
  return {decode(colour[0]), decode(colour[1]), decode(colour[2])};
}

}  // namespace tumble
