// Records an animation as an H.264 video, with no display.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/picture/animation.hpp"

namespace tumble {

struct VideoFormat {
  int width = 1280;
  int height = 720;
  int framesPerSecond = 30;
  bool showContacts = false;
  std::vector<std::string> overlays{};  ///< of those that the animation offers
  bool wireframe = false;

  // These replace the scene's own; see Staging.
  std::optional<double> speed{};
  std::optional<double> shutter{};
  std::optional<Camera> camera{};
};

/// Plays `animation` from its present moment to its end and writes it to `file` as MP4, whatever
/// the file's name. If the simulation fails, the video ends by holding the frame that gives the
/// cause. `onFrame` hears how many frames of how many are done.
///
/// Throws std::runtime_error if this machine cannot draw or encode. Threads may record at once.
void recordVideo(Animation& animation, const std::filesystem::path& file, const VideoFormat& format,
                 const std::function<void(int done, int total)>& onFrame);

}  // namespace tumble
