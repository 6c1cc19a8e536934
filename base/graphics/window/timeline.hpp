// Lets a simulation, which can only go forwards, be watched at any time in any order.
#pragma once

#include <optional>
#include <set>

#include "base/graphics/window/replay.hpp"

namespace tumble::graphics {

/// All that the window shows of one step.
struct Moment {
  Picture picture;
  std::vector<Actor> actors;
  std::vector<Gauge> gauges;
  std::map<std::string, std::vector<Figure>> overlays;  ///< those that were wanted

  /// Null if there is no such actor in the scene at this moment.
  const Actor* find(std::optional<std::size_t> id) const;
};

/// It keeps about sixty moments for each second of playback, which makes scrubbing instant. Any
/// other step is reached by running the simulation again from its start.
class Timeline : public Animation {
 public:
  /// The animation must be at time 0. Beyond `budget` figures, every other moment is dropped.
  explicit Timeline(Animation& animation, std::size_t budget = 1'000'000);

  Staging staging() const override { return staging_; }
  const Picture& picture() const override { return now().picture; }
  std::vector<std::string> overlayNames() const override { return live_.overlayNames(); }

  /// Goes to time 0, and forgets the pulls and keys.
  void reset() override;

  /// Forwards or backwards. A step next to the present one is reached exactly; otherwise a moment
  /// that is kept may serve. It stops short at a failure, and once at the first jump of a gauge.
  void advanceTo(double time) override;

  const Moment& now() const { return moments_.at(shown_); }
  const std::map<long, Moment>& moments() const { return moments_; }

  const std::set<std::string>& overlays() const { return overlays_; }
  void showOverlays(std::set<std::string> names);

  /// While there is a pull, going forwards applies it, and so rewrites the future.
  void hold(const std::optional<Pull>& pull) { held_ = pull; }

  /// This too rewrites the future.
  void press(const std::string& key) override;

  /// Why it has just stopped short, once.
  std::optional<std::string> takeAlarm() { return std::exchange(alarm_, std::nullopt); }

  /// The run with its pulls, which someone else may reset and play.
  Animation& run() { return live_; }

 private:
  void forgetTheFuture();
  bool isComplete(long step) const;
  long keptNear(long step) const;
  void simulateTo(long target, bool keepLastSteps);
  void findLastGoodStep(long good);
  void keep(long step);
  bool raiseAlarm(long step);
  void thinOut();

  Replay live_;
  Staging staging_;
  std::size_t budget_;
  long stride_;
  long last_;  ///< the step at which the run ends or fails
  long shown_ = 0;
  std::map<long, Moment> moments_;
  std::set<std::string> overlays_;
  std::optional<Pull> held_;
  std::optional<std::string> alarm_;
  bool alarmed_ = false;
};

}  // namespace tumble::graphics
