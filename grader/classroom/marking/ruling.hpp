// What people have decided about one student's mark: at the desk, and in overrides.toml, which
// wins.
#pragma once

#include "grader/classroom/course/course.hpp"
#include "grader/classroom/marking/markbook.hpp"

namespace tumble {

struct Ruling : Override {
  std::optional<Decision> mend{};
  std::vector<Remark> remarks{};
  std::vector<std::string> doubts{};  ///< decisions that may no longer hold, in words
};

/// `found` is what the checks found.
Ruling rulingOn(const Result& found, const Rubric& rubric, const Course& course,
                const Markbook& book);

/// How a section of a hand-in was marked.
struct SectionMark {
  std::string marker;                    ///< the last to work on it
  std::vector<const Decision*> items{};  ///< of the rubric, as they now are
  double points = 0;
};

/// None while it is unmarked. The report starts from all its points, and stays within them.
std::optional<SectionMark> sectionMark(const std::string& student, const std::string& section,
                                       const Course& course, const Markbook& book);

/// Whether the decision was about code or a PDF that has since been replaced, and no marker has
/// confirmed it for the new one.
bool isStale(const Decision& decision, const Result& found, const Markbook& book);

/// The most that the student can score, with the report.
double fullMarks(const Rubric& rubric, const Course& course);

}  // namespace tumble
