// An animation with the pulls that the mouse gave it, so that every run of it is the same.
#pragma once

#include <cmath>
#include <map>
#include <utility>

#include "base/picture/animation.hpp"

namespace tumble::graphics {

class Replay : public Animation {
 public:
  /// The animation must be at time 0.
  explicit Replay(Animation& animation) : animation_(animation), dt_(animation.staging().dt) {}

  Staging staging() const override { return animation_.staging(); }
  const Picture& picture() const override { return animation_.picture(); }
  std::vector<Actor> actors() const override { return animation_.actors(); }
  std::vector<Gauge> gauges() const override { return animation_.gauges(); }
  std::vector<std::string> overlayNames() const override { return animation_.overlayNames(); }
  std::vector<Figure> overlay(const std::string& name) override { return animation_.overlay(name); }

  bool isDriven(double from, double to) const override {
    return animation_.isDriven(from, to) ||
           pulls_.lower_bound(stepAt(from)) != pulls_.upper_bound(stepAt(to));
  }

  void reset() override {
    animation_.reset();
    step_ = 0;
  }

  void advanceTo(double time) override {
    const long target = stepAt(time);
    if (target <= step_) return;
    for (auto due = pulls_.lower_bound(step_); due != pulls_.lower_bound(target); ++due) {
      animation_.advanceTo(timeOf(due->first));
      animation_.pull(due->second);
    }
    animation_.advanceTo(timeOf(target));
    step_ = target;
  }

  /// Notes a pull at the present step, in place of all from there on.
  void pull(const Pull& pull) override {
    pulls_.erase(pulls_.lower_bound(step_), pulls_.end());
    pulls_[step_] = pull;
  }

  /// Returns whether there were any.
  bool forgetPulls() { return !std::exchange(pulls_, {}).empty(); }

  /// The step that it has been asked to reach.
  long step() const { return step_; }
  long stepAt(double time) const { return std::lround(time / dt_); }
  double timeOf(long step) const { return static_cast<double>(step) * dt_; }

 private:
  Animation& animation_;
  double dt_;
  long step_ = 0;
  std::map<long, Pull> pulls_;
};

}  // namespace tumble::graphics
