// An instructor's course folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "grader/marking/marker.hpp"

namespace tumble {

struct Course {
  std::filesystem::path rubricFile;  ///< empty for the assignment's own
  std::uint64_t seed = defaultSeed;
  bool seedIsSecret = false;

  /// With no folder, the built-in defaults. Throws InputError.
  static Course open(const std::filesystem::path& folder, const std::string& assignment);
};

}  // namespace tumble
