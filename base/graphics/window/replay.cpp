#include "base/graphics/window/replay.hpp"

#include <cmath>

namespace tumble::graphics {

bool Replay::isDriven(double from, double to) const {
  return animation_.isDriven(from, to) ||
         pulls_.lower_bound(stepAt(from)) != pulls_.upper_bound(stepAt(to));
}

void Replay::reset() {
  animation_.reset();
  step_ = 0;
}

void Replay::advanceTo(double time) {
  const long target = stepAt(time);
  if (target <= step_) return;
  for (auto due = pulls_.lower_bound(step_); due != pulls_.lower_bound(target); ++due) {
    animation_.advanceTo(timeOf(due->first));
    animation_.pull(due->second);
  }
  animation_.advanceTo(timeOf(target));
  step_ = target;
}

void Replay::pull(const Pull& pull) {
  pulls_.erase(pulls_.lower_bound(step_), pulls_.end());
  pulls_[step_] = pull;
}

long Replay::stepAt(double time) const {
  return std::lround(time / dt_);
}

}  // namespace tumble::graphics
