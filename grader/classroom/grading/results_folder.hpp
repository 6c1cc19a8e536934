// The folder that `tumble grade` fills, and the records in it that let a later run skip work.
#pragma once

#include "grader/classroom/course/course.hpp"
#include "grader/classroom/submissions/submission.hpp"
#include "grader/system/files.hpp"
#include "grader/system/process.hpp"

namespace tumble {

constexpr const char* referenceId = "_reference";

/// Hashes of everything but the submission that a mark or a video depends on.
struct Fingerprint {
  std::string marks;   ///< points are not in it: they are applied afterwards
  std::string videos;  ///< the seed is not in it: students see this one
  std::string intake;  ///< the limits on a submission, and what it is asked to hold

  Fingerprint(const Marker& marker, const Course& course);
};

/// What the checks found, before the rubric's points and the instructor's decisions are applied.
struct Record {
  std::string inputKey;  ///< of the files as they lay on disk, and of all settings that matter
  std::string markKey;   ///< of the source code, and of the settings that the checks depend on
  bool filmed = false;   ///< no video is missing
  Result result;
};

class ResultsFolder {
 public:
  /// Shards share a folder; any other run has it alone. Throws InputError if it is in use, or if
  /// grading there would overwrite something that Tumble did not make.
  ResultsFolder(const fs::path& folder, const std::vector<Submission>& submissions, bool shared);

  /// To read, while a run may be writing.
  explicit ResultsFolder(const fs::path& folder)
      : folder_(fs::weakly_canonical(fs::absolute(folder))) {}

  const fs::path& path() const { return folder_; }
  fs::path folderOf(const std::string& id) const { return folder_ / id; }
  fs::path sourceOf(const std::string& id) const { return folderOf(id) / "source.zip"; }
  fs::path smallVideosOf(const std::string& id) const { return stateOf(id) / "small"; }
  fs::path changeLogOf(const std::string& id) const { return stateOf(id) / "changes"; }

  /// A file of Tumble's own that is about the whole class. No student's id starts with a dot.
  fs::path classState(const std::string& name) const { return stateOf("." + name); }
  fs::path rosterFile() const { return classState("roster"); }

  /// Clears away what a killed run left of this student, and gives a folder to work in.
  fs::path freshScratch(const std::string& id) const;

  /// None if it is absent, damaged or of another version: the work is then done again.
  std::optional<Record> load(const std::string& id) const;
  void save(const Record& record) const;

  /// The class's files are written with so many of the desk's decisions.
  void noteDecisions(std::size_t count) const;
  bool holdsDecisions(std::size_t count) const;

  /// The assignment whose results are here. Empty if there are none.
  std::string assignmentHeld() const;

  /// The ids with a result here that are not among these.
  std::vector<std::string> idsBesides(const std::vector<Submission>& submissions) const;

 private:
  fs::path stateOf(const std::string& id) const { return folder_ / ".state" / id; }

  fs::path folder_;
  Descriptor lock_;
};

}  // namespace tumble
