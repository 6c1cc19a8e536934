// Keeps an animation in time with the clock on the wall, or paused.
#pragma once

#include <algorithm>

#include "base/picture/animation.hpp"

namespace tumble::graphics {

class Playhead {
 public:
  explicit Playhead(Animation& animation) : animation_(animation) {}

  /// Whether the animation has reached its end, or failed.
  bool isOver() const {
    return time_ >= staging_.duration || !animation_.picture().failure.empty();
  }
  bool isPaused() const { return paused_; }
  bool isRunning() const { return !paused_ && !isOver(); }

  /// Goes on, or starts again if it is over.
  void play() {
    if (isOver()) advanceTo(0);
    paused_ = false;
  }

  void pause() { paused_ = true; }

  /// Pauses, and goes to a time. Only an animation that can go back may be given an earlier one.
  void seek(double time) {
    pause();
    advanceTo(std::max(time, 0.0));
  }

  /// Pauses, and takes one step.
  void step() { isOver() ? pause() : seek(animation_.picture().time + staging_.dt); }

  void reset() {
    animation_.reset();
    time_ = 0;
  }

  /// Lets `seconds` of real time pass. `pace` multiplies the scene's speed.
  void pass(double seconds, double pace = 1) {
    // If a slow frame had to be caught up in full, the next would be slower still, without end.
    // Time beyond this limit is dropped, so a heavy scene plays slowly and the window stays
    // responsive.
    constexpr double longestFrame = 0.06;
    if (isRunning()) advanceTo(time_ + std::min(seconds, longestFrame) * staging_.speed * pace);
  }

 private:
  void advanceTo(double time) {
    time_ = std::min(time, staging_.duration);
    animation_.advanceTo(time_);
  }

  Animation& animation_;
  Staging staging_ = animation_.staging();
  double time_ = animation_.picture().time;  ///< the time asked for, which may fall between steps
  bool paused_ = false;
};

}  // namespace tumble::graphics
