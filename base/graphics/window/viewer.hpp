// Shows an animation in a window, with the means to find out what is wrong with it.
#pragma once

#include <memory>

#include "base/graphics/video/video.hpp"

namespace tumble {

/// What there is to show, at the start or after a save.
struct Showing {
  std::shared_ptr<Animation> animation{};  ///< at time 0; null to go on with the one before
  std::optional<double> pauseAt{};         ///< the moment to open it at
  std::function<std::vector<Figure>(double time)> ghost{};  ///< the motion that is expected
  std::string notice{};
  bool noticeIsError = false;
};

struct ViewerSetup {
  std::string title;
  std::string videoName;  ///< a recording is NAME.mp4, with a number if that is taken
  Showing first;
  std::function<std::optional<Showing>()> poll{};  ///< asked several times a second for news
  /// Writes a video to a file, or throws std::runtime_error.
  std::function<void(Animation&, const std::string&, const VideoFormat&, const FrameCounter&)>
      record{};
};

/// Runs until the window is closed. Throws std::runtime_error if it cannot be opened.
void runViewer(const ViewerSetup& setup);

}  // namespace tumble
