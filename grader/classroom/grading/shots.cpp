#include "grader/classroom/grading/shots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/grading/results_folder.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/engine/videos/videos.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t maxOwnScenes = 5;
constexpr std::size_t maxOwnSceneBytes = 256 << 10;
constexpr std::size_t maxOwnSceneLine = 1000;
constexpr double maxOwnVideoSeconds = 60;

Shot shotOf(const std::string& stem, const std::string& name, const std::string& text,
            const std::string& key) {
  return {{stem, "videos/" + stem + ".mp4", "videos/" + stem + ".jpg", false, "",
           hashOf({key, stem, text})},
          name,
          text};
}

/// Throws InputError. The scene is read in this process, so its size is checked first.
void requireFilmable(const std::string& path, const std::string& text,
                     const Assignment& assignment) {
  // The TOML parser recurses once for each dot of a key.
  const auto tooLong = [](const std::string& line) { return line.size() > maxOwnSceneLine; };
  if (text.size() > maxOwnSceneBytes || std::ranges::any_of(split(text, '\n'), tooLong)) {
    throw InputError(fmt::format("{}: the limit is {} KiB, in lines of up to {} bytes", path,
                                 maxOwnSceneBytes >> 10, maxOwnSceneLine));
  }
  const TomlTable table = TomlTable::parse(text, path);
  if (assignmentOfScene(table) != assignment.name) {
    table.fail("assignment", "it is for another assignment");
  }
  const Staging staging = openScene(table)->staging();
  if (staging.duration / staging.speed > maxOwnVideoSeconds) {
    table.fail("duration", fmt::format("its video may last at most {} s", maxOwnVideoSeconds));
  }
}

void addOwnShot(const std::string& path, const std::string& text, const std::string& key,
                std::vector<Shot>& shots) {
  const std::string name = safeName(fs::path(path).stem());
  std::string stem = "own-" + name;
  const auto taken = [&](const Shot& shot) {
    return lowerCase(shot.clip.scene) == lowerCase(stem);
  };
  for (int copy = 2; std::ranges::any_of(shots, taken); ++copy) {
    stem = fmt::format("own-{}-{}", name, copy);
  }
  shots.push_back(shotOf(stem, path, text, key));
  shots.back().clip.ownScene = true;
}

}  // namespace

std::vector<Shot> shotsFor(const Assignment& assignment, const Result& result,
                           const FileTree& ownScenes, const std::string& key,
                           std::vector<std::string>& notes) {
  std::vector<Shot> shots;
  // The reference stands beside every student, whichever scenes they owe.
  const bool isReference = result.student.id == referenceId;
  for (const fs::path& file :
       isReference ? everyRequiredScene(assignment, result) : requiredScenes(assignment, result)) {
    shots.push_back(shotOf(file.stem(), file, readFile(file), key));
  }
  std::size_t tried = 0;
  for (const auto& [path, text] : shots.empty() ? FileTree() : ownScenes) {
    const std::string& content = text;
    const auto same = [&](const Shot& shot) { return sameText(shot.sceneText, content); };
    if (std::ranges::any_of(shots, same)) continue;
    if (++tried > maxOwnScenes) {
      notes.push_back(fmt::format("Only {} of your own scenes are rendered.", maxOwnScenes));
      break;
    }
    try {
      requireFilmable(path, text, assignment);
      addOwnShot(path, text, key, shots);
    } catch (const InputError& error) {
      notes.push_back("A scene was not rendered: " + shortened(error.what(), 400));
    }
  }
  return shots;
}

Clip shoot(const Shot& shot, const Marker& marker, const Build& build, const fs::path& folder,
           Progress& progress) {
  const std::unique_ptr<Playback> playback =
      openScene(TomlTable::parse(shot.sceneText, shot.sceneName));
  return filmClip(shot.clip, *playback, marker, build, folder, progress);
}

}  // namespace tumble
