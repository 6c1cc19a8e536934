// Hashes of everything but the submission that a mark or a video depends on.
#pragma once

#include "grader/classroom/course/course.hpp"

namespace tumble {

struct Fingerprint {
  std::string marks;   ///< points are not in it: they are applied afterwards
  std::string videos;  ///< the seed is not in it: students see this one
  std::string intake;  ///< the limits on a submission

  Fingerprint(const Marker& marker, const Course& course);
};

}  // namespace tumble
