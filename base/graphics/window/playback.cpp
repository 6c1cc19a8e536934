#include "base/graphics/window/playback.hpp"

#include <algorithm>

namespace tumble::graphics {

Playback::Playback(Animation& animation, bool paused)
    : animation_(animation),
      staging_(animation.staging()),
      paused_(paused),
      time_(animation.picture().time) {}

bool Playback::isOver() const {
  return time_ >= staging_.duration || !animation_.picture().failure.empty();
}

void Playback::step() {
  paused_ = true;
  if (!isOver()) advanceTo(animation_.picture().time + staging_.dt);
}

void Playback::reset() {
  animation_.reset();
  time_ = 0;
}

void Playback::seek(double time) {
  paused_ = true;
  advanceTo(std::max(time, 0.0));
}

void Playback::pass(double seconds) {
  // If a slow frame had to be caught up in full, the next would be slower still, without end. Time
  // beyond this limit is dropped, so a heavy scene plays slowly and the window stays responsive.
  constexpr double longestFrame = 0.06;
  if (isRunning()) advanceTo(time_ + std::min(seconds, longestFrame) * staging_.speed);
}

void Playback::advanceTo(double time) {
  time_ = std::min(time, staging_.duration);
  animation_.advanceTo(time_);
}

}  // namespace tumble::graphics
