#include "grader/classroom/grading/results_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <set>

#include "grader/engine/marks/result_json.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/host.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr const char* recordVersion = "tumble-record-1";

void removePartialFiles(const fs::path& folder) {
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') && name.ends_with(".partial")) fs::remove(entry.path(), error);
  }
}

/// The version number is not enough: an instructor may have edited a check.
std::string hashOfGrader(const Marker& marker) {
  const Assignment& assignment = marker.assignment();
  const AssignmentCode code = loadAssignmentCode(assignment.name);
  std::set<fs::path> files{ownProgram(),
                           libraryFolder() / "tumble-worker",
                           code.service,
                           code.checks,
                           assignment.graderFolder() / "assignment.toml",
                           assignment.graderFolder() / "hints.toml"};
  if (!code.courseChecks.empty()) files.insert(code.courseChecks);
  for (const fs::path& folder : assignment.sceneFolders()) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder, absent)) {
      const fs::path kind = entry.path().extension();
      if (kind == ".toml" || std::ranges::count(sceneFileEndings, kind.string()) > 0)
        files.insert(entry.path());
    }
  }
  std::multiset<std::string> hashes{tumbleVersion(), marker.builder().toolchain().version,
                                    readSolution(assignment.referenceFolder(), assignment).hash()};
  if (const auto& second = marker.builder().compiler().second()) hashes.insert(second->version);
  for (const fs::path& file : files) hashes.insert(hashOfFile(file));
  return hashOf({hashes.begin(), hashes.end()});
}

}  // namespace

Fingerprint::Fingerprint(const Marker& marker, const Course& course) {
  const Rubric& rubric = marker.rubric();
  const std::string grader = hashOfGrader(marker);
  std::vector<std::string> facts{
      grader,
      fmt::format("{} {} {} {} {} {}", course.seed, course.seedIsSecret, course.seedFollowsCode,
                  rubric.checkCpuSeconds, rubric.motionCpuSeconds, rubric.megabytes)};
  // Which checks run decides which task is blamed for a failure.
  for (const RubricItem& item : rubric.items)
    facts.push_back(item.check + (item.hidden ? "?" : ""));
  marks = hashOf(facts);
  videos = hashOf({grader, fmt::format("{} {}", rubric.videoCpuSeconds, rubric.megabytes)});
  const SubmissionLimits& limits = course.limits;
  intake = fmt::format("{} {} {} {} {}", limits.uploadMegabytes, limits.expandedMegabytes,
                       limits.entries, limits.nesting, limits.sourceMegabytes);
  const Assignment& assignment = marker.assignment();
  intake += fmt::format(" {} {}", assignment.asksForReport, assignment.asksForVideos);
  for (const RequiredVideo& video : assignment.videos)
    intake += " " + video.scene + " " + video.part;
}

ResultsFolder::ResultsFolder(const fs::path& folder, const std::vector<Submission>& submissions,
                             bool shared)
    : ResultsFolder(folder) {
  for (const Submission& submission : submissions) {
    const fs::path own = folderOf(submission.student.id);
    const bool holdsInput = std::ranges::any_of(submission.uploads, [&](const Upload& upload) {
      return upload.file.string().starts_with((own / "").string());
    });
    const bool foreign =
        exists(own) && !exists(stateOf(submission.student.id)) && !exists(own / "result.json");
    if (!holdsInput && !foreign) continue;
    throw InputError("{}: results would overwrite what is there; choose another --out",
                     own.string());
  }
  fs::create_directories(folder_ / ".state");
  lock_ = Descriptor(open(classState("lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0644));
  // Some network file systems have no locks. Each file is still written whole there.
  if (flock(lock_.number(), (shared ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(folder.string() + ": another `tumble grade` is writing to this folder");
  }
  if (!shared) removePartialFiles(folder_);
}

fs::path ResultsFolder::freshScratch(const std::string& id) const {
  fs::path scratch = stateOf(id) / "scratch";
  fs::remove_all(scratch);
  for (const fs::path& folder : {stateOf(id), folderOf(id), folderOf(id) / "videos"}) {
    removePartialFiles(folder);
  }
  fs::create_directories(scratch);
  return scratch;
}

std::optional<Record> ResultsFolder::load(const std::string& id) const {
  const fs::path file = stateOf(id) / "record";
  if (!is_regular_file(file)) return {};
  const std::string text = readFile(file);
  const std::size_t end = std::min(text.find('\n'), text.size());
  const std::vector<std::string> words = split(text.substr(0, end), ' ');
  if (words.size() != 4 || words[0] != recordVersion) return {};
  try {
    return Record{words[1], words[2], words[3] == "filmed", resultFromJson(text.substr(end), file)};
  } catch (const InputError&) {
    return {};
  }
}

void ResultsFolder::save(const Record& record) const {
  writeFile(stateOf(record.result.student.id) / "record",
            fmt::format("{} {} {} {}\n{}", recordVersion, record.inputKey, record.markKey,
                        record.filmed ? "filmed" : "unfilmed", toJson(record.result)));
}

void ResultsFolder::noteDecisions(std::size_t count) const {
  writeFile(classState("published"), std::to_string(count));
}

bool ResultsFolder::holdsDecisions(std::size_t count) const {
  const fs::path file = classState("published");
  return std::to_string(count) == (exists(file) ? readFile(file) : "0");
}

std::string ResultsFolder::assignmentHeld() const {
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, absent)) try {
      const fs::path file = entry.path() / "result.json";
      if (is_regular_file(file)) return resultFromJson(readFile(file), file).assignment;
    } catch (const InputError&) {
      // Another student's will tell.
    }
  return {};
}

std::vector<std::string> ResultsFolder::idsBesides(
    const std::vector<Submission>& submissions) const {
  std::set<std::string> ids;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / ".state")) {
    const std::string id = entry.path().filename();
    if (entry.is_directory() && exists(folderOf(id))) ids.insert(id);
  }
  ids.erase(referenceId);
  for (const Submission& submission : submissions) ids.erase(submission.student.id);
  return {ids.begin(), ids.end()};
}

}  // namespace tumble
