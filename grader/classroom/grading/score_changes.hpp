// changes.csv: each score that a later run has moved, and why.
#pragma once

#include "grader/classroom/grading/results_folder.hpp"

namespace tumble {

/// What differs between two results of one student and bears on the score, a sentence for each.
std::vector<std::string> reasonsForChange(const Result& before, const Result& after);

/// Call it before `result` replaces the student's result.json. If the two scores differ, it adds a
/// row to the student's log.
void logChange(const ResultsFolder& folder, const Result& result);

/// Gathers the logs of a class.
class ClassChanges {
 public:
  void add(const ResultsFolder& folder, const std::string& id);
  bool empty() const { return rows_.empty(); }

  /// The newest come first.
  std::string csv() const;

 private:
  std::vector<std::string> rows_;
};

}  // namespace tumble
