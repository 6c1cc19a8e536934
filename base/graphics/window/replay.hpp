// An animation with the pulls and keys that it was given, so that every run of it is the same.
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
  bool takesKeys() const override { return animation_.takesKeys(); }

  bool isDriven(double from, double to) const override {
    return animation_.isDriven(from, to) ||
           inputs_.lower_bound(stepAt(from)) != inputs_.upper_bound(stepAt(to));
  }

  void reset() override {
    animation_.reset();
    step_ = 0;
  }

  void advanceTo(double time) override {
    const long target = stepAt(time);
    if (target <= step_) return;
    for (auto due = inputs_.lower_bound(step_); due != inputs_.lower_bound(target); ++due) {
      animation_.advanceTo(timeOf(due->first));
      if (due->second.pull) animation_.pull(*due->second.pull);
      for (const std::string& key : due->second.keys) animation_.press(key);
    }
    animation_.advanceTo(timeOf(target));
    step_ = target;
  }

  /// These two are noted at the present step, in place of all that came after it.
  void pull(const Pull& pull) override { inputNow().pull = pull; }
  void press(const std::string& key) override { inputNow().keys.push_back(key); }

  /// Returns whether there were any.
  bool forgetInputs() { return !std::exchange(inputs_, {}).empty(); }

  /// The step that it has been asked to reach.
  long step() const { return step_; }
  long stepAt(double time) const { return std::lround(time / dt_); }
  double timeOf(long step) const { return static_cast<double>(step) * dt_; }

 private:
  struct Input {
    std::optional<Pull> pull;
    std::vector<std::string> keys;
  };

  Input& inputNow() {
    inputs_.erase(inputs_.upper_bound(step_), inputs_.end());
    return inputs_[step_];
  }

  Animation& animation_;
  double dt_;
  long step_ = 0;
  std::map<long, Input> inputs_;
};

}  // namespace tumble::graphics
