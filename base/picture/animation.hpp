// A running simulation as the window and the video writer see it, whatever it simulates.
#pragma once

#include <string>
#include <vector>

#include "base/picture/actor.hpp"
#include "base/picture/picture.hpp"

namespace tumble {

/// How a scene asks to be shown.
struct Staging {
  Camera camera;
  double duration = 10;  ///< simulated seconds
  double speed = 1;      ///< simulated seconds per second of playback
  double dt = 1.0 / 60;  ///< the length of one step
  double shutter = 0;    ///< the share of each video frame over which motion is blurred
};

/// A quantity that the window plots against time.
struct Gauge {
  std::string name;
  std::string unit;
  double value = 0;
  double jump = 0;  ///< a rise of more than this within a frame is a fault; 0 if none is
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

  /// The named things that are present now, in the order of their ids.
  virtual std::vector<Actor> actors() const { return {}; }

  // The rest serves the window, and may be left as it is.

  /// The same quantities, in the same order, at every moment.
  virtual std::vector<Gauge> gauges() const { return {}; }

  /// Whether the scene itself adds energy between two times, so that a jump is no fault.
  virtual bool isDriven(double /*from*/, double /*to*/) const { return false; }

  /// What can be drawn over the picture on request, such as "contacts", and its figures now.
  virtual std::vector<std::string> overlayNames() const { return {}; }
  virtual std::vector<Figure> overlay(const std::string& /*name*/) { return {}; }

  /// Acts on the steps that follow. After a reset, the same pulls must give the same run.
  virtual void pull(const Pull& /*pull*/) {}

  /// Likewise for a key that the window does not use itself: a character, "up" or "down".
  virtual void press(const std::string& /*key*/) {}
  virtual bool takesKeys() const { return false; }
};

}  // namespace tumble
