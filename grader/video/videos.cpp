#include "grader/video/videos.hpp"

#include <algorithm>

#include "base/graphics/video.hpp"
#include "grader/system/files.hpp"
#include "grader/worker/worker_connection.hpp"

namespace tumble {

std::vector<fs::path> requiredScenes(const Assignment& assignment, const Result& result) {
  std::vector<fs::path> scenes;
  for (const RequiredVideo& video : assignment.videos) {
    if (!result.attempts(video.part)) continue;
    const bool able = std::all_of(video.with.begin(), video.with.end(),
                                  [&](const std::string& task) { return result.attempts(task); });
    scenes.push_back(assignment.sceneFile(able ? video.scene : video.otherwise));
  }
  return scenes;
}

void requireVideoSupport() {
  if (TUMBLE_GRAPHICS == 0) throw std::runtime_error("this tumble was built without graphics");
  if (!findProgram("ffmpeg")) throw std::runtime_error("videos need the program ffmpeg");
}

void film(Playback& playback, const Marker& marker, const Build& build, const fs::path& file,
          Progress& progress) {
  requireVideoSupport();
  const Limits limits{marker.rubric().videoCpuSeconds, marker.rubric().megabytes,
                      marker.builder().confinement()};
  WorkerConnection connection({build.library, limits});
  playback.start(connection, {.drawing = true});

  PendingFile pending(file);
  [[maybe_unused]] const auto onFrame = [&](int done, int total) {
    progress.show("rendering " + file.filename().string(), static_cast<std::size_t>(done),
                  static_cast<std::size_t>(total));
  };
#if TUMBLE_GRAPHICS
  recordVideo(playback, pending.path(), {}, onFrame);
#endif
  pending.commit();
}

}  // namespace tumble
