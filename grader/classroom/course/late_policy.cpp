#include "grader/classroom/course/late_policy.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>

namespace tumble {

std::optional<ClockTime> clockTime(int year, int month, int day, int hour, int minute) {
  namespace chrono = std::chrono;
  const auto within = [](int value, int least, int most) {
    return value >= least && value <= most;
  };
  if (!within(year, 1970, 9999) || !within(month, 1, 12) || !within(day, 1, 31) ||
      !within(hour, 0, 23) || !within(minute, 0, 59)) {
    return {};
  }
  const chrono::year_month_day date = chrono::year(year) / month / day;
  if (!date.ok()) return {};
  const chrono::sys_seconds time =
      chrono::sys_days(date) + chrono::hours(hour) + chrono::minutes(minute);
  return time.time_since_epoch().count();
}

std::optional<ClockTime> readClockTime(const std::string& text) {
  for (const char* format :
       {"%Y-%m-%d %H:%M", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"}) {
    std::tm time{};
    const char* end = strptime(text.c_str(), format, &time);
    if (end == nullptr || *end != 0) continue;
    return clockTime(time.tm_year + 1900, time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min);
  }
  return {};
}

std::optional<double> LatePolicy::daysLate(const Timing& timing) const {
  std::optional<std::int64_t> seconds = timing.secondsLate;
  if (deadline && !timing.extended) {
    seconds = timing.submitted ? std::optional(*timing.submitted - *deadline) : std::nullopt;
  }
  if (!seconds) return {};
  return std::max(0.0, std::ceil((static_cast<double>(*seconds) - 60 * graceMinutes) / 86400));
}

}  // namespace tumble
