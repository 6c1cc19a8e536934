// A run of any scene as keyframes, and the writers that turn those into other tools' files.
#pragma once

#include <functional>
#include <ostream>

#include "base/physics/math.hpp"
#include "base/picture/animation.hpp"

namespace tumble {

struct Keyframe {
  double time = 0;  ///< simulated seconds; always the end of a step
  Vec3 position = Vec3::Zero();
  Quat rotation = Quat::Identity();  ///< unit, and of the two signs the nearer to the key before
};

/// One rigid thing. It is absent before its first key.
struct Track {
  std::string name;
  bool isBox = false;  ///< or else a sphere
  Vec3 halfSizes = Vec3::Zero();
  Colour colour{};
  std::vector<Keyframe> keys;  ///< one, if it never moves
  bool hasShape = true;
  std::shared_ptr<const Surface> model{};  ///< in place of the box or sphere

  /// Between the keys on either side.
  Keyframe at(double time) const;
};

struct BakeOptions {
  int framesPerSecond = 30;
  double scale = 1;    ///< units in a metre
  double shutter = 0;  ///< open for this share of each frame; there are keys where it closes
};

/// Lengths are in the units of the export. The `actors` of a surface are places in `tracks`; each
/// vertex is where its track is.
struct BakedScene : BakeOptions {
  std::string name;
  Keyframe camera;  ///< it looks along its own -z with its y up, as glTF's and Maya's do
  double viewingDistance = 0;
  double fieldOfView = 0;  ///< vertical, in degrees
  std::vector<Track> tracks;
  std::vector<Surface> surfaces;
  double duration = 0;  ///< up to the last good step
};

/// Runs the animation from time 0 to its end or its failure. Throws InputError if there would be
/// more keys than a file can hold.
BakedScene bake(Animation& animation, const BakeOptions& options,
                const std::function<void(double time)>& onKey);

// In what each of these writes, a name is data and can never be read as a command.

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
