// Keeps an animation in time with the clock on the wall, or paused.
#pragma once

#include "base/picture/animation.hpp"

namespace tumble::graphics {

class Playback {
 public:
  Playback(Animation& animation, bool paused);

  bool isPaused() const { return paused_; }

  /// Whether the animation has reached its end, or failed.
  bool isOver() const;
  bool isRunning() const { return !paused_ && !isOver(); }

  void togglePause() { paused_ = !paused_; }

  /// Pauses, and takes one step.
  void step();
  void reset();

  /// Pauses, and goes to a time. Only an animation that can go back may be given an earlier one.
  void seek(double time);

  /// Simulated seconds per second of playback.
  void setSpeed(double speed) { staging_.speed = speed; }

  /// Lets `seconds` of real time pass.
  void pass(double seconds);

 private:
  void advanceTo(double time);

  Animation& animation_;
  Staging staging_;
  bool paused_;
  double time_;  ///< the simulated time asked for, which may fall between steps
};

}  // namespace tumble::graphics
