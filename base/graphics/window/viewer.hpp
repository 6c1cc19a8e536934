// Shows an animation in a window, with the means to find out what is wrong with it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/picture/animation.hpp"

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
};

/// Both run until the window is closed, and throw std::runtime_error if it cannot be opened.
void runViewer(const ViewerSetup& setup);
void runViewer(Animation& animation, const std::string& title, bool startPaused);

}  // namespace tumble
