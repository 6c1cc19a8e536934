#include "grader/engine/videos/videos.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// From a third of the way in, where things are moving, or else from the end, where the cause is.
void writePoster(const fs::path& video, const fs::path& poster, const Playback& playback) {
  const Staging staging = playback.staging();
  const bool broke = !playback.failure().empty();
  PendingFile pending(poster);
  const Finished finished =
      run({{"ffmpeg", "-nostdin", "-loglevel", "error", "-threads", "1", broke ? "-sseof" : "-ss",
            broke ? "-1" : fmt::format("{:.1f}", std::floor(staging.duration / staging.speed) / 3),
            "-i", "file:" + video.string(), "-frames:v", "1", "-vf", "scale=640:-2", "-q:v", "5",
            "-f", "mjpeg", "file:" + pending.path().string()}});
  if (finished.exitCode != 0) {
    throw std::runtime_error("ffmpeg could not make a poster: " + shortened(finished.output, 400));
  }
  pending.commit();
}

void record(Playback& playback, const WorkerSetup& setup, const fs::path& file, Progress& progress,
            const VideoFormat& format) {
  const auto onFrame = [&](int done, int total) {
    progress.show("rendering " + file.filename().string(), static_cast<std::size_t>(done),
                  static_cast<std::size_t>(total));
  };
  despiteTheMachine([&] {
    WorkerConnection connection(setup);
    playback.start(connection, {.drawing = true});
    recordVideo(playback, file, format, onFrame);
  });
}

}  // namespace

std::vector<fs::path> requiredScenes(const Assignment& assignment, const Result& result,
                                     bool eitherWay) {
  std::vector<fs::path> scenes;
  for (const RequiredVideo& video : assignment.videos) {
    if (!result.attempts(video.part)) continue;
    const bool able =
        std::ranges::all_of(video.with, [&](const auto& task) { return result.attempts(task); });
    if (able || eitherWay) scenes.push_back(assignment.sceneFile(video.scene));
    if (eitherWay ? !video.otherwise.empty() : !able)
      scenes.push_back(assignment.sceneFile(video.otherwise));
  }
  return scenes;
}

void film(Playback& playback, const Marker& marker, const Build& build, const fs::path& file,
          Progress& progress, const VideoFormat& format) {
  // It may be any scene at all, so a step gets as long as a check of a whole scene does.
  WorkerSetup setup = marker.workerFor(build, marker.rubric().videoCpuSeconds);
  setup.callSeconds = marker.rubric().motionCpuSeconds;
  record(playback, setup, file, progress, format);
}

Clip filmClip(Clip clip, Playback& playback, const Marker& marker, const Build& build,
              const fs::path& folder, Progress& progress) {
  record(playback, marker.workerFor(build, marker.rubric().videoCpuSeconds), folder / clip.file,
         progress, {});
  writePoster(folder / clip.file, folder / clip.poster, playback);
  clip.failure = shortened(playback.failure(), 600);
  return clip;
}

}  // namespace tumble
