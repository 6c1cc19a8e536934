// Each score that a later run has moved, and why.
#pragma once

#include "grader/classroom/grading/results_folder.hpp"

namespace tumble {

struct ScoreChange {
  std::string when;
  std::string before;  ///< empty for no score
  std::string after;
  std::string reason;
  bool listed = false;  ///< it has been in changes.csv
};

/// What differs between two results of one student and bears on the score, a sentence for each.
std::vector<std::string> reasonsForChange(const Result& before, const Result& after);

/// Call it before `result` replaces the student's result.json. If the two scores differ, it adds to
/// the student's log.
void logChange(const ResultsFolder& folder, const Result& result);

/// Oldest first.
std::vector<ScoreChange> changesOf(const ResultsFolder& folder, const std::string& id);

/// Writes changes.csv, with what has moved since it was last written. That may be the work of
/// several shards, or of a run that was killed.
void listChanges(const ResultsFolder& folder, const std::vector<Submission>& submissions);

/// Takes from each submission the platform's grades that an earlier run here gave it.
void forgetOwnGrades(const ResultsFolder& folder, std::vector<Submission>& submissions);

/// In UTC: "2026-03-01T23:59:00Z".
std::string timeNow();

}  // namespace tumble
