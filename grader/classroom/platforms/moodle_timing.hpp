// When a submission came in, from the words of a Moodle worksheet in English or German.
#pragma once

#include "grader/classroom/course/late_policy.hpp"

namespace tumble {

/// `status` is like "Submitted for grading - 2 days 3 hours late", and `modified` like "Sunday,
/// 1 March 2026, 11:59 PM". What cannot be read is left unknown, never guessed.
Timing moodleTiming(const std::string& status, const std::string& modified,
                    const std::string& due = "");

bool isMoodleDraft(const std::string& status);

}  // namespace tumble
