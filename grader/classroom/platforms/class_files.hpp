// The files of the whole class: the gradebook, the class page, and what goes back to the platform.
#pragma once

#include "grader/classroom/course/course.hpp"
#include "grader/classroom/platforms/worksheet.hpp"
#include "grader/classroom/reports/class_page.hpp"
#include "grader/classroom/submissions/archive.hpp"

namespace tumble {

/// Takes the results one at a time. No file appears before `commit`.
class ClassFiles {
 public:
  /// `worksheet` may be null. All arguments must outlive this object.
  ClassFiles(fs::path folder, const Assignment& assignment, const Course& course,
             const Result& reference, Worksheet* worksheet);

  void add(const Submission& submission, const Result& result);

  /// Returns the names of the files, the class page last. It may add to `warnings`.
  std::vector<std::string> commit(std::vector<std::string>& warnings);

 private:
  void addMoodleFeedback(const Result& result);
  void addCanvasLine(const Result& result);

  fs::path folder_;
  const Assignment& assignment_;
  const Course& course_;
  Worksheet* worksheet_;
  ClassPage page_;
  std::string gradebook_;
  std::string canvas_;
  std::optional<ArchiveWriter> feedback_;
};

/// Flags the submissions whose ids their platform cannot take back.
void flagUnreturnable(std::vector<Submission>& submissions);

}  // namespace tumble
