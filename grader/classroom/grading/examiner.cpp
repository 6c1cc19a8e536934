#include "grader/classroom/grading/examiner.hpp"

#include <algorithm>
#include <mutex>

#include "grader/classroom/grading/stored_source.hpp"
#include "grader/classroom/submissions/contents.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/engine/videos/videos.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr const char* noKey = "-";
constexpr std::size_t maxOwnScenes = 5;
constexpr std::size_t maxOwnSceneBytes = 256 << 10;
constexpr std::size_t maxOwnSceneLine = 1000;
constexpr double maxOwnVideoSeconds = 60;

/// A video that is due.
struct Shot {
  Clip clip;
  std::string sceneName;  ///< for messages
  std::string sceneText;
  FileSource files;
};

/// Throws InputError. The scene is read in this process, so its size is checked first.
void requireFilmable(const std::string& path, const std::string& text, const FileSource& files,
                     const Assignment& assignment) {
  // The TOML parser recurses once for each dot of a key.
  const auto tooLong = [](const std::string& line) { return line.size() > maxOwnSceneLine; };
  if (text.size() > maxOwnSceneBytes || std::ranges::any_of(split(text, '\n'), tooLong)) {
    throw InputError("{}: the limit is {} KiB, in lines of up to {} bytes", path,
                     maxOwnSceneBytes >> 10, maxOwnSceneLine);
  }
  const TomlTable table = TomlTable::parse(text, path, files);
  table.require(assignmentOfScene(table) == assignment.name, "assignment",
                "it is for another assignment");
  const Staging staging = openScene(table)->staging();
  table.require(staging.duration / staging.speed <= maxOwnVideoSeconds, "duration",
                "its video may last at most {} s", maxOwnVideoSeconds);
}

/// A name for the video of a student's scene that no earlier shot has.
std::string ownStem(const std::string& path, const std::vector<Shot>& shots) {
  const std::string name = safeName(fs::path(path).stem());
  std::string stem = "own-" + name;
  const auto stemOf = [](const Shot& shot) { return lowerCase(shot.clip.scene); };
  for (int copy = 2; std::ranges::count(shots, lowerCase(stem), stemOf) > 0; ++copy) {
    stem = fmt::format("own-{}-{}", name, copy);
  }
  return stem;
}

/// The required scenes, then the student's own. `key` is a hash of the solution and the grader. A
/// scene of the student's that cannot be used adds to the result's notes.
std::vector<Shot> shotsFor(const Assignment& assignment, Result& result, const Contents& contents,
                           const std::string& key) {
  std::vector<Shot> shots;
  const auto add = [&](const std::string& stem, const std::string& name, const std::string& text,
                       bool isOwn) {
    const std::string file = "videos/" + stem;
    std::vector<std::string> inputs{key, stem, text};
    for (const auto& [path, content] : isOwn ? contents.sceneFiles : FileTree())
      inputs.insert(inputs.end(), {path, content});
    const Clip clip{stem, file + ".mp4", file + ".jpg", isOwn, "", hashOf(inputs)};
    shots.push_back({clip, name, text, isOwn ? contents.sceneFileSource() : readNamedFile});
  };
  // The reference stands beside every student, whichever scenes they owe.
  const bool isReference = result.student.id == referenceId;
  for (const fs::path& file : requiredScenes(assignment, result, isReference)) {
    add(file.stem(), file, readFile(file), false);
  }
  std::size_t tried = 0;
  for (const auto& scene : shots.empty() ? FileTree() : contents.scenes) {
    const auto same = [&](const Shot& shot) { return sameText(shot.sceneText, scene.second); };
    if (std::ranges::any_of(shots, same)) continue;
    if (++tried > maxOwnScenes) {
      result.notes.push_back(fmt::format("Only {} of your own scenes are rendered.", maxOwnScenes));
      break;
    }
    try {
      requireFilmable(scene.first, scene.second, contents.sceneFileSource(), assignment);
      add(ownStem(scene.first, shots), scene.first, scene.second, true);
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

bool clipIsIn(const Clip& clip, const fs::path& folder) {
  return exists(folder / clip.file) && exists(folder / clip.poster);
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
  const auto playback = openScene(TomlTable::parse(shot.sceneText, shot.sceneName, shot.files));
  return filmClip(shot.clip, *playback, grading.marker, build, folder, grading.progress);
}

/// Keeps the videos of the stored record that are still due, and makes the others. `record` is
/// saved before the first video and after each, so a kill costs one video at most.
void updateVideos(const ClassRun& grading, Record& record, const Contents& contents, int jobs) {
  Result& result = record.result;
  const fs::path own = grading.folder.folderOf(result.student.id);
  const std::string key = hashOf({result.provenance.submissionHash, grading.fingerprint.videos});
  const std::vector<Shot> shots = shotsFor(grading.marker.assignment(), result, contents, key);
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

/// A video counts if its name holds the scene's, in any letter case and with any punctuation.
void flagMissingVideos(const Assignment& assignment, const std::vector<std::string>& kept,
                       Result& result) {
  const auto lettersOf = [](const fs::path& file) {
    std::string name = lowerCase(file.stem());
    std::erase_if(name, [](char letter) { return contains(" -_.", {&letter, 1}); });
    return name;
  };
  // A hand-in with no video at all has a flag of its own.
  if (!assignment.asksForVideos || std::ranges::none_of(kept, isVideoFile)) return;
  std::vector<std::string> missing;
  for (const fs::path& scene : requiredScenes(assignment, result)) {
    const auto shows = [&](const std::string& file) {
      return isVideoFile(file) && contains(lettersOf(file), lettersOf(scene));
    };
    if (std::ranges::none_of(kept, shows)) missing.push_back(scene.stem());
  }
  if (missing.empty()) return;
  result.attention.push_back({"videos_missing", "No video is named after " + join(missing, ", ")});
}

std::string inputKeyOf(const ClassRun& grading, const Submission& submission) {
  return hashOf({stampOf(submission), grading.fingerprint.marks, grading.fingerprint.videos,
                 grading.fingerprint.intake});
}

std::string markKeyOf(const ClassRun& grading, const Solution& solution) {
  std::vector<std::string> facts{solution.hash(), solution.folder, grading.fingerprint.marks};
  for (const Solution& rival : solution.rivals)
    facts.insert(facts.end(), {rival.hash(), rival.label});
  return hashOf(facts);
}

Result unmarked(const ClassRun& grading, SubmissionStatus status, const std::string& problem) {
  Result result;
  result.assignment = grading.marker.assignment().name;
  result.status = status;
  result.problem = shortened(problem, 2000);
  result.provenance.graderVersion = tumbleVersion();
  return result;
}

std::string hashOfReports(const std::vector<std::string>& files, const fs::path& folder) {
  std::vector<std::string> hashes;
  for (const std::string& file : files) {
    if (isReportFile(file)) hashes.push_back(hashOfFile(folder / file));
  }
  std::ranges::sort(hashes);
  return hashOf(hashes);
}

Result markSolution(const ClassRun& grading, const Solution& solution, int jobs) {
  return markForCourse(solution, grading.marker, grading.course, jobs, grading.progress);
}

Result examineContents(const ClassRun& grading, const Submission& submission,
                       const std::string& inputKey, const Contents& contents, int jobs) {
  const std::optional<Record> earlier = grading.folder.load(submission.student.id);
  const std::optional<Solution>& solution = contents.solution;
  Record record{inputKey, solution ? markKeyOf(grading, *solution) : noKey, false, {}};
  const bool same = earlier && earlier->markKey == record.markKey &&
                    earlier->result.status != SubmissionStatus::GraderFault;
  record.result = !solution ? unmarked(grading, SubmissionStatus::Unreadable, contents.problem)
                  : same    ? earlier->result
                            : markSolution(grading, *solution, jobs);
  Result& result = record.result;
  result.student = submission.student;
  result.notes = contents.notes;
  result.notes.insert(result.notes.end(), result.codeNotes.begin(), result.codeNotes.end());
  result.kitRevision = contents.kitRevision;
  result.attention = contents.flags;
  flagMissingVideos(grading.marker.assignment(), contents.kept, result);
  result.submittedFiles.clear();
  for (const std::string& name : contents.kept)
    result.submittedFiles.push_back("submitted/" + name);
  const std::string& id = submission.student.id;
  result.provenance.reportHash = hashOfReports(result.submittedFiles, grading.folder.folderOf(id));
  if (solution) storeSource(grading.folder, id, solution->files);
  updateVideos(grading, record, contents, jobs);
  return result;
}

Record testReference(const ClassRun& grading, const Solution& solution) {
  Record record{noKey, markKeyOf(grading, solution), false,
                markSolution(grading, solution, grading.jobs)};
  record.result.student = {referenceId, "The reference"};
  for (const CheckResult& check : record.result.checks) {
    if (check.status == CheckStatus::Passed) continue;
    throw std::runtime_error("the reference does not pass " + check.id +
                             ", so no mark from this machine can be trusted:\n" + check.message);
  }
  return record;
}

}  // namespace

Result markForCourse(const Solution& solution, const Marker& marker, const Course& course, int jobs,
                     Progress& progress) {
  const std::string& name = marker.assignment().name;
  MarkingOptions options{course.seedFor(solution), course.seedIsSecret, "", jobs};
  options.findings = true;
  if (name != defaultAssignment) options.replayFlags = options.viewFlags = " --assignment " + name;
  const Build build = marker.builder().build(solution, jobs, progress);
  Result result = marker.mark(solution, build, options, progress);
  const auto fault =
      std::ranges::find(result.checks, CheckStatus::GraderFault, &CheckResult::status);
  if (fault != result.checks.end()) result.problem = fault->id + ": " + fault->message;
  return result;
}

Result examineReference(const ClassRun& grading, bool anyDue) {
  const Assignment& assignment = grading.marker.assignment();
  Solution solution = readSolution(assignment.referenceFolder(), assignment);
  solution.folder = solution.folder.lexically_proximate(assignment.root);
  if (anyDue) grading.progress.say("Grading the reference first, as a test of this machine.");
  const std::optional<Record> earlier = grading.folder.load(referenceId);
  // A stored pass says nothing of the machine as it is now.
  if (anyDue && (grading.isShard || earlier)) testReference(grading, solution);
  if (grading.isShard) return {};

  fs::remove(grading.folder.freshScratch(referenceId));
  const bool same = earlier && earlier->markKey == markKeyOf(grading, solution);
  Record record = same ? *earlier : testReference(grading, solution);
  updateVideos(grading, record, {.solution = solution}, grading.jobs);
  return record.result;
}

bool isExamined(const ClassRun& grading, const Submission& submission) {
  const std::optional<Record> record = grading.folder.load(submission.student.id);
  if (!record || record->inputKey != inputKeyOf(grading, submission)) return false;
  const Result& result = record->result;
  const fs::path own = grading.folder.folderOf(result.student.id);
  return result.status != SubmissionStatus::GraderFault && (record->filmed || !grading.videos) &&
         (record->markKey == noKey || exists(grading.folder.sourceOf(result.student.id))) &&
         std::ranges::all_of(result.clips, [&](const Clip& clip) { return clipIsIn(clip, own); }) &&
         std::ranges::all_of(result.submittedFiles,
                             [&](const std::string& file) { return exists(own / file); });
}

Result examine(const ClassRun& grading, const Submission& submission, int jobs) {
  const fs::path own = grading.folder.folderOf(submission.student.id);
  fs::path scratch;
  Result result;
  try {
    // Taken first, so that a file that changes while it is read is read again next time.
    const std::string inputKey = inputKeyOf(grading, submission);
    scratch = grading.folder.freshScratch(submission.student.id);
    const Contents contents =
        readContents(submission, grading.marker.assignment(), grading.course.limits, scratch);
    fs::remove_all(own / "submitted");
    fs::remove(grading.folder.sourceOf(submission.student.id));
    fs::create_directories(own);
    if (!contents.kept.empty()) fs::rename(scratch / "kept", own / "submitted");
    result = examineContents(grading, submission, inputKey, contents, jobs);
  } catch (const std::exception& error) {
    result = unmarked(grading, SubmissionStatus::GraderFault, error.what());
  }
  std::error_code ignored;
  fs::remove_all(scratch, ignored);
  return result;
}

}  // namespace tumble
