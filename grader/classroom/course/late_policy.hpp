// When work is late, and what that costs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tumble {

/// Seconds since 1970 on the clock that the platform shows, whatever its time zone is.
using ClockTime = std::int64_t;

/// By the first of strptime's `formats` that fits, to the minute. None if there is no such time.
std::optional<ClockTime> readClockTime(const std::string& text,
                                       std::initializer_list<const char*> formats = {
                                           "%Y-%m-%d %H:%M", "%Y-%m-%d %T", "%Y-%m-%dT%H:%M",
                                           "%Y-%m-%dT%T"});

/// What the platform says about when a submission came in.
struct Timing {
  std::optional<ClockTime> submitted{};
  std::optional<std::int64_t> secondsLate{};  ///< by the platform's own deadline; 0 if on time
  bool extended = false;                      ///< the student has a deadline of their own
  std::string evidence{};                     ///< the platform's words, if it may be late
  std::vector<Timing> others{};               ///< of the other members of a group
};

struct LatePolicy {
  std::optional<ClockTime> deadline{};
  double percentPerDay = 0;
  double maxPercent = 100;
  double graceMinutes = 0;

  /// Each day that has begun counts. None if the timing does not tell, or a group's members differ.
  std::optional<double> daysLate(const Timing& timing) const;

  double percentFor(double days) const;
  /// The points that it costs, to a hundredth.
  double penaltyOn(double score, double days) const;
};

}  // namespace tumble
