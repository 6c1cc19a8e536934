#include "grader/classroom/course/late_policy.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace tumble {

std::optional<ClockTime> readClockTime(const std::string& text,
                                       std::initializer_list<const char*> formats) {
  for (const char* format : formats) {
    std::tm time{};
    const char* end = strptime(text.c_str(), format, &time);
    if (end == nullptr || *end != 0) continue;
    time.tm_sec = 0;
    // timegm moves a day that the month lacks into the next one.
    const int day = time.tm_mday;
    const ClockTime seconds = timegm(&time);
    if (seconds >= 0 && time.tm_mday == day) return seconds;
  }
  return {};
}

std::optional<double> LatePolicy::daysLate(const Timing& timing) const {
  std::optional<std::int64_t> seconds = timing.secondsLate;
  if (deadline && !timing.extended) {
    seconds = timing.submitted ? std::optional(*timing.submitted - *deadline) : std::nullopt;
  }
  if (!seconds) return {};
  const double days =
      std::max(0.0, std::ceil((static_cast<double>(*seconds) - 60 * graceMinutes) / 86400));
  const auto agrees = [&](const Timing& other) { return daysLate(other) == days; };
  return std::ranges::all_of(timing.others, agrees) ? std::optional(days) : std::nullopt;
}

double LatePolicy::percentFor(double days) const {
  return std::min(days * percentPerDay, maxPercent);
}

double LatePolicy::penaltyOn(double score, double days) const {
  return std::min(score, std::round(score * percentFor(days)) / 100);
}

}  // namespace tumble
