// index.html: the whole class at a glance.
#pragma once

#include "grader/classroom/reports/class_mistakes.hpp"
#include "grader/classroom/reports/task_losses.hpp"

namespace tumble {

/// Takes the results one at a time and keeps only what it shows, so a large class needs little
/// memory.
class ClassPage {
 public:
  /// `reference` is the model answer's result, which lies in the folder named by its student's id.
  ClassPage(const Assignment& assignment, const Result& reference)
      : assignment_(assignment), reference_(reference) {}

  void add(const Result& result);

  /// `files` are the other files of the class, to link to.
  std::string html(const std::vector<std::string>& warnings,
                   const std::vector<std::string>& files) const;

 private:
  const Assignment& assignment_;
  const Result& reference_;
  int students_ = 0;
  int needingPerson_ = 0;
  std::string rows_;
  std::multiset<double> scores_;
  std::map<std::string, int> passesByCheck_;
  std::map<std::string, int> runsByCheck_;
  ClassMistakes mistakes_;
  TaskLosses losses_;
  std::map<std::string, std::vector<std::string>> entriesByFlag_;
};

/// A part's score in a table. A result with no score has empty cells, never zeros.
std::string pointsCell(const Result& result, const std::string& partId);

/// Whether it has a flag of a kind that can mean a wrong or missing mark.
bool needsPerson(const Result& result);

}  // namespace tumble
