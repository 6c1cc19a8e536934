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

/// The turn of a camera that looks along its own -z with its y up, as glTF's and Maya's do.
inline Quat cameraRotation(const Camera& camera) {
  const Vec3 back = (Vec3(camera.position.data()) - Vec3(camera.target.data())).normalized();
  const Vec3 up = std::abs(back.y()) > 0.99999 ? Vec3(0, 0, -1) : Vec3(0, 1, 0);
  const Vec3 right = up.cross(back).normalized();
  Mat3 axes;
  axes << right, back.cross(right), back;
  return Quat(axes).normalized();
}

inline double viewingDistance(const Camera& camera) {
  return (Vec3(camera.position.data()) - Vec3(camera.target.data())).norm();
}

/// Renderers work on amounts of light, and a scene's colours are sRGB.
inline std::array<double, 3> linearLight(const Colour& colour) {
  const auto decode = [](double c) {
    return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
  };
  return {decode(colour[0]), decode(colour[1]), decode(colour[2])};
}

}  // namespace tumble
