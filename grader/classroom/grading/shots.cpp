#include "grader/classroom/grading/shots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/engine/videos/videos.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t maxOwnScenes = 5;
constexpr std::size_t maxOwnSceneBytes = 256 << 10;
constexpr std::size_t maxOwnSceneLine = 1000;
constexpr double maxOwnVideoSeconds = 60;

/// A video that is due.
struct Shot {
  Clip clip;
  std::string sceneName;  ///< for messages
  std::string sceneText;
};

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

/// The required scenes, then the student's own. `key` is a hash of the solution and the grader. A
/// scene of the student's that cannot be used adds to the result's notes.
std::vector<Shot> shotsFor(const Assignment& assignment, Result& result, const FileTree& ownScenes,
                           const std::string& key) {
  std::vector<Shot> shots;
  // The reference stands beside every student, whichever scenes they owe.
  const bool isReference = result.student.id == referenceId;
  for (const fs::path& file : requiredScenes(assignment, result, isReference)) {
    shots.push_back(shotOf(file.stem(), file, readFile(file), key));
  }
  std::size_t tried = 0;
  for (const auto& [path, text] : shots.empty() ? FileTree() : ownScenes) {
    const std::string& content = text;
    const auto same = [&](const Shot& shot) { return sameText(shot.sceneText, content); };
    if (std::ranges::any_of(shots, same)) continue;
    if (++tried > maxOwnScenes) {
      result.notes.push_back(fmt::format("Only {} of your own scenes are rendered.", maxOwnScenes));
      break;
    }
    try {
      requireFilmable(path, text, assignment);
      addOwnShot(path, text, key, shots);
    } catch (const InputError& error) {
      result.notes.push_back("A scene was not rendered: " + shortened(error.what(), 400));
    }
  }
  return shots;
}

void listClips(const std::vector<std::optional<Clip>>& clips, Record& record) {
  record.result.clips.clear();
  record.result.videos.clear();
  for (const std::optional<Clip>& clip : clips) {
    if (!clip) continue;
    record.result.clips.push_back(*clip);
    record.result.videos.push_back(clip->file);
  }
  record.filmed = record.result.clips.size() == clips.size();
}

/// A video of an earlier version of the code must not pass for one of this.
void removeUnlistedVideos(const Result& result, const fs::path& folder) {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder / "videos", absent)) {
    const auto listed = [&](const Clip& clip) {
      return folder / clip.file == entry.path() || folder / clip.poster == entry.path();
    };
    if (std::ranges::none_of(result.clips, listed)) fs::remove(entry.path());
  }
}

/// Writes the video and its poster below `folder`. A simulation that breaks still gives both.
Clip shoot(const ClassRun& grading, const Shot& shot, const Build& build, const fs::path& folder) {
  // The same code makes the same video, so the reference's may do.
  const fs::path source = grading.folder.folderOf(referenceId);
  const Record reference = grading.folder.load(referenceId).value_or(Record());
  for (const Clip& clip : reference.result.clips) {
    if (folder == source || clip.hash != shot.clip.hash || !clipIsIn(clip, source)) continue;
    for (const std::string& file : {clip.file, clip.poster}) {
      writeFile(folder / file, readFile(source / file));
    }
    return clip;
  }
  const auto playback = openScene(TomlTable::parse(shot.sceneText, shot.sceneName));
  return filmClip(shot.clip, *playback, grading.marker, build, folder, grading.progress);
}

}  // namespace

bool clipIsIn(const Clip& clip, const fs::path& folder) {
  return exists(folder / clip.file) && exists(folder / clip.poster);
}

void updateVideos(const ClassRun& grading, Record& record, const Contents& contents, int jobs) {
  Result& result = record.result;
  const fs::path own = grading.folder.folderOf(result.student.id);
  const std::string key = hashOf({result.provenance.submissionHash, grading.fingerprint.videos});
  const std::vector<Shot> shots =
      shotsFor(grading.marker.assignment(), result, contents.scenes, key);
  const std::vector<Clip> earlier =
      grading.folder.load(result.student.id).value_or(Record()).result.clips;
  std::vector<std::optional<Clip>> clips(shots.size());
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const auto clip = std::ranges::find(earlier, shots[i].clip.hash, &Clip::hash);
    if (clip != earlier.end() && clipIsIn(*clip, own)) clips[i] = *clip;
  }
  listClips(clips, record);
  std::erase_if(result.attention, [](const Flag& flag) { return flag.kind == "video_fault"; });
  grading.folder.save(record);
  removeUnlistedVideos(result, own);
  if (record.filmed || !grading.videos || !contents.solution) return;

  std::mutex mutex;
  try {
    const Build build = grading.marker.builder().build(*contents.solution, jobs, grading.progress);
    inParallel(shots.size(), jobs, [&](std::size_t i) {
      if (clips[i]) return;
      const Clip clip = shoot(grading, shots[i], build, own);
      const std::lock_guard lock(mutex);
      clips[i] = clip;
      listClips(clips, record);
      grading.folder.save(record);
    });
  } catch (const std::exception& error) {
    // The mark does not depend on the videos, so it stands.
    result.attention.push_back({"video_fault", shortened(error.what(), 600)});
  }
}

}  // namespace tumble
