// The videos of one submission: which are due, and the making of one.
#pragma once

#include <string>
#include <vector>

#include "grader/engine/marks/marker.hpp"

namespace tumble {

/// A video that is due.
struct Shot {
  Clip clip;
  std::string sceneName;  ///< for messages
  std::string sceneText;
};

/// The required scenes, then the student's own. `key` is a hash of the solution and the grader. A
/// scene of the student's that cannot be used adds to `notes`.
std::vector<Shot> shotsFor(const Assignment& assignment, const Result& result,
                           const FileTree& ownScenes, const std::string& key,
                           std::vector<std::string>& notes);

/// Writes the video and its poster below `folder`. A simulation that breaks still gives both.
Clip shoot(const Shot& shot, const Marker& marker, const Build& build,
           const std::filesystem::path& folder, Progress& progress);

}  // namespace tumble
