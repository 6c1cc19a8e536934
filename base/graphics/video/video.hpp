// Turns an animation into the frames of a video, with no display.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "base/picture/animation.hpp"

namespace tumble {

struct VideoFormat {
  int width = 1280;
  int height = 720;
  int framesPerSecond = 30;
  std::vector<std::string> overlays{};  ///< of those that the animation offers
  bool wireframe = false;

  // These replace the scene's own; see Staging.
  std::optional<double> speed{};
  std::optional<double> shutter{};
  std::optional<Camera> camera{};
};

/// Hears how many frames of how many are done.
using FrameCounter = std::function<void(int done, int total)>;

/// Plays `animation` from its present moment to its end, and gives each frame to `write` as
/// "yuv420p", with the weights and limited range of ITU-R BT.709. If the simulation fails, the
/// video ends by holding the frame that gives the cause.
///
/// Throws std::runtime_error if this machine cannot draw. Threads may draw at once.
void drawFrames(Animation& animation, const VideoFormat& format,
                const std::function<void(std::span<const std::uint8_t>)>& write,
                const FrameCounter& onFrame);

}  // namespace tumble
