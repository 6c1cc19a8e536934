// A run of any scene as keyframes, which is all that the writers of other tools' formats need.
#pragma once

#include <functional>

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

}  // namespace tumble
