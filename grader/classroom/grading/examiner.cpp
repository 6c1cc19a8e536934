#include "grader/classroom/grading/examiner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr const char* noKey = "-";

bool clipIsIn(const Clip& clip, const fs::path& folder) {
  return exists(folder / clip.file) && exists(folder / clip.poster);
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

Solution referenceSolution(const Assignment& assignment) {
  Solution solution = readSolution(assignment.referenceFolder(), assignment);
  solution.folder = solution.folder.lexically_proximate(assignment.root);
  return solution;
}

}  // namespace

Examiner::Examiner(const Marker& marker, const Course& course, const ResultsFolder& folder,
                   bool videos, Progress& progress)
    : marker_(marker),
      course_(course),
      folder_(folder),
      videos_(videos),
      progress_(progress),
      fingerprint_(marker, course) {}

Record Examiner::testReference(int jobs) const {
  const Solution solution = referenceSolution(marker_.assignment());
  Record record{noKey, markKeyOf(solution), false, mark(solution, jobs)};
  record.result.student = {referenceId, "The reference"};
  for (const CheckResult& check : record.result.checks) {
    if (check.status == CheckStatus::Passed) continue;
    throw std::runtime_error(
        fmt::format("the reference does not pass {}, so no mark from this machine can be "
                    "trusted:\n{}",
                    check.id, check.message));
  }
  return record;
}

Record Examiner::examineReference(bool withVideos, int jobs) const {
  const Solution solution = referenceSolution(marker_.assignment());
  fs::remove(folder_.freshScratch(referenceId));
  const std::optional<Record> earlier = folder_.load(referenceId);
  Record record =
      earlier && earlier->markKey == markKeyOf(solution) ? *earlier : testReference(jobs);
  Contents contents;
  contents.solution = solution;
  updateVideos(record, contents, earlier ? earlier->result.clips : std::vector<Clip>(), withVideos,
               jobs);
  return record;
}

std::optional<Record> Examiner::finished(const Submission& submission) const {
  std::optional<Record> record = folder_.load(submission.student.id);
  const bool done = record && record->inputKey == inputKeyOf(submission) &&
                    record->result.status != SubmissionStatus::GraderFault &&
                    (record->filmed || !videos_) && hasFilesOf(*record);
  if (!done) record.reset();
  return record;
}

Record Examiner::examine(const Submission& submission, int jobs) const {
  const fs::path own = folder_.folderOf(submission.student.id);
  fs::path scratch;
  Record record;
  try {
    // Taken first, so that a file that changes while it is read is read again next time.
    const std::string inputKey = inputKeyOf(submission);
    scratch = folder_.freshScratch(submission.student.id);
    const Contents contents =
        readContents(submission, marker_.assignment(), course_.limits, scratch);
    fs::remove_all(own / "submitted");
    fs::create_directories(own);
    if (!contents.kept.empty()) fs::rename(scratch / "kept", own / "submitted");
    record = examineContents(submission, inputKey, contents, jobs);
  } catch (const std::exception& error) {
    record = {noKey, noKey, false, unmarked(SubmissionStatus::GraderFault, error.what())};
  }
  std::error_code ignored;
  fs::remove_all(scratch, ignored);
  return record;
}

std::string Examiner::inputKeyOf(const Submission& submission) const {
  return hashOf(
      {stampOf(submission), fingerprint_.marks, fingerprint_.videos, fingerprint_.intake});
}

std::string Examiner::markKeyOf(const Solution& solution) const {
  std::vector<std::string> facts{solution.hash(), solution.folder, fingerprint_.marks};
  for (const Solution& rival : solution.rivals)
    facts.insert(facts.end(), {rival.hash(), rival.label});
  return hashOf(facts);
}

bool Examiner::hasFilesOf(const Record& record) const {
  const fs::path own = folder_.folderOf(record.result.student.id);
  return std::ranges::all_of(record.result.clips,
                             [&](const Clip& clip) { return clipIsIn(clip, own); }) &&
         std::ranges::all_of(record.result.submittedFiles,
                             [&](const std::string& file) { return exists(own / file); });
}

Result Examiner::unmarked(SubmissionStatus status, const std::string& problem) const {
  Result result;
  result.assignment = marker_.assignment().name;
  result.status = status;
  result.problem = shortened(problem, 2000);
  result.provenance.graderVersion = tumbleVersion();
  return result;
}

Result Examiner::mark(const Solution& solution, int jobs) const {
  MarkingOptions options{.seed = course_.seed, .seedIsSecret = course_.seedIsSecret, .jobs = jobs};
  const std::string& name = marker_.assignment().name;
  if (name != defaultAssignment) {
    options.replayFlags = options.viewFlags = " --assignment " + name;
  }
  Result result = marker_.mark(solution, marker_.builder().build(solution, jobs, progress_),
                               options, progress_);
  const auto fault =
      std::ranges::find(result.checks, CheckStatus::GraderFault, &CheckResult::status);
  if (fault != result.checks.end()) result.problem = fault->id + ": " + fault->message;
  return result;
}

Record Examiner::examineContents(const Submission& submission, const std::string& inputKey,
                                 const Contents& contents, int jobs) const {
  const std::optional<Record> earlier = folder_.load(submission.student.id);
  Record record{inputKey, noKey, false, {}};
  if (contents.solution) {
    record.markKey = markKeyOf(*contents.solution);
    const bool same = earlier && earlier->markKey == record.markKey &&
                      earlier->result.status != SubmissionStatus::GraderFault;
    record.result = same ? earlier->result : mark(*contents.solution, jobs);
  } else {
    record.result = unmarked(SubmissionStatus::Unreadable, contents.problem);
  }
  Result& result = record.result;
  result.student = submission.student;
  result.notes = contents.notes;
  result.notes.insert(result.notes.end(), result.codeNotes.begin(), result.codeNotes.end());
  result.attention = contents.flags;
  result.submittedFiles.clear();
  for (const std::string& name : contents.kept)
    result.submittedFiles.push_back("submitted/" + name);
  updateVideos(record, contents, earlier ? earlier->result.clips : std::vector<Clip>(), videos_,
               jobs);
  return record;
}

/// The record is saved before the first video and after each, so a kill costs one video at most.
void Examiner::updateVideos(Record& record, const Contents& contents, std::vector<Clip> earlier,
                            bool withVideos, int jobs) const {
  Result& result = record.result;
  const fs::path own = folder_.folderOf(result.student.id);
  const std::string key = hashOf({result.provenance.submissionHash, fingerprint_.videos});
  const std::vector<Shot> shots =
      shotsFor(marker_.assignment(), result, contents.scenes, key, result.notes);
  std::vector<std::optional<Clip>> clips(shots.size());
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const auto clip = std::ranges::find(earlier, shots[i].clip.hash, &Clip::hash);
    if (clip != earlier.end() && clipIsIn(*clip, own)) clips[i] = *clip;
  }
  listClips(clips, record);
  std::erase_if(result.attention, [](const Flag& flag) { return flag.kind == "video_fault"; });
  folder_.save(record);
  removeUnlistedVideos(result, own);
  if (record.filmed || !withVideos || !contents.solution) return;

  std::mutex mutex;
  try {
    const Build build = marker_.builder().build(*contents.solution, jobs, progress_);
    inParallel(shots.size(), jobs, [&](std::size_t i) {
      if (clips[i]) return;
      std::optional<Clip> clip = copyOfReference(shots[i], own);
      if (!clip) clip = shoot(shots[i], marker_, build, own, progress_);
      const std::lock_guard lock(mutex);
      clips[i] = clip;
      listClips(clips, record);
      folder_.save(record);
    });
  } catch (const std::exception& error) {
    // The mark does not depend on the videos, so it stands.
    result.attention.push_back({"video_fault", shortened(error.what(), 600)});
  }
}

/// The same code makes the same video.
std::optional<Clip> Examiner::copyOfReference(const Shot& shot, const fs::path& folder) const {
  const fs::path source = folder_.folderOf(referenceId);
  const std::optional<Record> reference = folder_.load(referenceId);
  if (!reference || folder == source) return {};
  for (const Clip& clip : reference->result.clips) {
    if (clip.hash != shot.clip.hash || !clipIsIn(clip, source)) continue;
    for (const std::string& file : {clip.file, clip.poster}) {
      writeFile(folder / file, readFile(source / file));
    }
    return clip;
  }
  return {};
}

}  // namespace tumble
