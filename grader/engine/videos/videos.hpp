// Films a solution: its code runs in a worker, and the pictures are drawn here.
#pragma once

#include "grader/engine/marks/marker.hpp"
#include "grader/engine/scenes/playback.hpp"
#include "grader/engine/videos/encoder.hpp"

namespace tumble {

/// The scene files of the videos that a solution owes for the parts that it attempts. With
/// `eitherWay`, those that any solution may owe for these parts.
std::vector<std::filesystem::path> requiredScenes(const Assignment& assignment,
                                                  const Result& result, bool eitherWay = false);

/// Writes the scene to `file`, whole or not at all. If the simulation breaks, the video ends there
/// with the cause, which `playback.failure()` then gives too.
void film(Playback& playback, const Marker& marker, const Build& build,
          const std::filesystem::path& file, Progress& progress, const VideoFormat& format = {});

/// Writes the clip's video and poster below `folder`, and returns it with its failure filled in.
Clip filmClip(Clip clip, Playback& playback, const Marker& marker, const Build& build,
              const std::filesystem::path& folder, Progress& progress);

}  // namespace tumble
