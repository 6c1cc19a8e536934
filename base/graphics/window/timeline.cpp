#include "base/graphics/window/timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace tumble::graphics {
namespace {

/// Whoever takes one step back will take more, so a run to such a step keeps this many before it.
constexpr long stepsKeptBehind = 20;

/// In figures.
std::size_t weightOf(const Moment& moment) {
  std::size_t weight =
      4 + moment.picture.figures.size() + moment.picture.models.size() + 2 * moment.actors.size();
  for (const Surface& surface : moment.picture.surfaces) weight += surface.triangles.size() / 3;
  for (const auto& overlay : moment.overlays) weight += overlay.second.size();
  return weight;
}

}  // namespace

const Actor* Moment::find(std::optional<std::size_t> id) const {
  const auto found = std::ranges::find_if(actors, [&](const Actor& each) { return each.id == id; });
  return found == actors.end() ? nullptr : &*found;
}

Timeline::Timeline(Animation& animation, std::size_t budget)
    : live_(animation),
      staging_(animation.staging()),
      budget_(budget),
      stride_(std::max(1L, live_.stepAt(staging_.speed / 60))),
      last_(animation.picture().failure.empty() ? live_.stepAt(staging_.duration) : 0) {
  keep(0);
}

void Timeline::reset() {
  if (live_.forgetInputs()) {
    live_.reset();
    moments_.erase(std::next(moments_.begin()), moments_.end());
    last_ = live_.stepAt(staging_.duration);
  }
  shown_ = 0;
  if (!isComplete(0)) simulateTo(0, false);
}

void Timeline::advanceTo(double time) {
  const long target = std::clamp(live_.stepAt(time), 0L, last_);
  if (held_ && target > shown_) {
    const long from = shown_;
    forgetTheFuture();
    held_->seconds = live_.timeOf(target - from);
    live_.pull(*held_);
    return simulateTo(target, false);
  }
  const bool exact = std::abs(target - shown_) <= 1;
  const long kept = exact ? target : keptNear(target);
  if (!isComplete(kept)) return simulateTo(target, exact);
  shown_ = kept;
}

void Timeline::press(const std::string& key) {
  if (!live_.takesKeys()) return;
  forgetTheFuture();
  live_.press(key);
}

void Timeline::forgetTheFuture() {
  const long from = shown_;
  if (live_.step() != from) simulateTo(from, false);
  moments_.erase(moments_.upper_bound(from), moments_.end());
  last_ = live_.stepAt(staging_.duration);
}

void Timeline::showOverlays(std::set<std::string> names) {
  overlays_ = std::move(names);
  if (!isComplete(shown_)) simulateTo(shown_, false);
}

bool Timeline::isComplete(long step) const {
  const auto found = moments_.find(step);
  return found != moments_.end() && std::ranges::all_of(overlays_, [&](const std::string& name) {
           return found->second.overlays.contains(name);
         });
}

/// A step beyond all that are kept stays as it is.
long Timeline::keptNear(long step) const {
  const auto after = moments_.lower_bound(step);
  if (after == moments_.end()) return step;
  if (after == moments_.begin()) return after->first;
  const long before = std::prev(after)->first;
  return step - before < after->first - step ? before : after->first;
}

void Timeline::simulateTo(long target, bool keepLastSteps) {
  if (live_.step() > target || !live_.picture().failure.empty()) live_.reset();
  const long dense = keepLastSteps ? target - stepsKeptBehind : target;
  keep(live_.step());
  while (live_.step() < target && live_.picture().failure.empty()) {
    const long from = live_.step();
    const long next = from >= dense ? from + 1 : std::min(dense, (from / stride_ + 1) * stride_);
    live_.advanceTo(live_.timeOf(next));
    if (!live_.picture().failure.empty()) return findLastGoodStep(from);
    const bool isNew = next > moments_.rbegin()->first;
    keep(next);
    if (isNew && raiseAlarm(next)) return;
  }
}

/// A failure loses the steps since `good`, so they are taken again one by one.
void Timeline::findLastGoodStep(long good) {
  const long failedBy = live_.step();
  std::string failure = live_.picture().failure;
  if (failedBy > good + 1) {
    live_.reset();
    live_.advanceTo(live_.timeOf(good));
    for (long step = good + 1; step < failedBy; ++step) {
      live_.advanceTo(live_.timeOf(step));
      if (!live_.picture().failure.empty()) break;
      keep(good = step);
    }
    if (!live_.picture().failure.empty()) failure = live_.picture().failure;
  }
  last_ = shown_ = good;
  moments_.erase(moments_.upper_bound(good), moments_.end());
  moments_.at(good).picture.failure = failure;
}

void Timeline::keep(long step) {
  Moment& moment = moments_[step];
  const std::string failure = moment.picture.failure;
  moment = {live_.picture(), live_.actors(), live_.gauges(), {}};
  if (!failure.empty()) moment.picture.failure = failure;
  for (const std::string& name : overlays_) moment.overlays[name] = live_.overlay(name);
  shown_ = step;
  if (moments_.size() > 8 && moments_.size() * weightOf(moment) > budget_) thinOut();
}

bool Timeline::raiseAlarm(long step) {
  const Moment& moment = moments_.at(step);
  const Moment& before = std::prev(moments_.find(step))->second;
  if (alarmed_ || live_.isDriven(before.picture.time, moment.picture.time)) return false;
  for (std::size_t i = 0; i < std::min(moment.gauges.size(), before.gauges.size()); ++i) {
    const Gauge& gauge = moment.gauges[i];
    if (gauge.jump == 0 || !(gauge.value - before.gauges[i].value > gauge.jump)) continue;
    alarm_ = fmt::format("Paused at {:.4g} s: the {} jumped from {:.4g} to {:.4g} {}",
                         moment.picture.time, gauge.name, before.gauges[i].value, gauge.value,
                         gauge.unit);
    alarmed_ = true;
    return true;
  }
  return false;
}

/// Spaces the moments evenly again, at half their number.
void Timeline::thinOut() {
  const long newest = moments_.rbegin()->first;
  const long spacing = 2 * newest / static_cast<long>(moments_.size()) + 1;
  stride_ = std::max(stride_, spacing);
  long previous = -spacing;
  for (auto moment = moments_.begin(); moment != moments_.end();) {
    const long step = moment->first;
    const bool stays = step - previous >= spacing || step == shown_ || step == newest;
    if (stays) previous = step;
    moment = stays ? std::next(moment) : moments_.erase(moment);
  }
}

}  // namespace tumble::graphics
