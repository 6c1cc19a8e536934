// A running simulation as the window and the video writer see it, whatever it simulates.
#pragma once

#include <string>

#include "base/picture/picture.hpp"

namespace tumble {

/// How a scene asks to be shown.
struct Staging {
  Camera camera;
  double duration = 10;  ///< simulated seconds
  double speed = 1;      ///< simulated seconds per second of playback
  double dt = 1.0 / 60;  ///< the length of one step
};

class Animation {
 public:
  virtual ~Animation() = default;

  virtual Staging staging() const = 0;

  /// Goes back to time 0.
  virtual void reset() = 0;

  /// Steps on to the step nearest to `time`. Does nothing once the simulation has failed.
  virtual void advanceTo(double time) = 0;

  /// The present moment or, after a failure, the last good one with `failure` filled in.
  virtual const Picture& picture() const = 0;
};

}  // namespace tumble
