// Adds up the points that a class lost in each task, by the way in which they were lost.
#pragma once

#include <array>

#include "grader/classroom/reports/page.hpp"
#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

class TaskLosses {
 public:
  void add(const Result& result);

  /// For templates/class.html, the dearest first. Work that was not attempted does not count: most
  /// of it is extensions that nobody has to write.
  PageList ranked(const Assignment& assignment) const;

 private:
  struct Loss {
    double points = 0;
    int students = 0;
  };

  /// Failed, waiting and not compiled.
  std::map<std::string, std::array<Loss, 3>> byTask_;
};

}  // namespace tumble
