// Groups the failures of a class, so that a mistake that many made is seen once.
#pragma once

#include <tuple>

#include "grader/classroom/reports/page.hpp"
#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

/// Failures of one task are one mistake if they have the same first finding or, lacking one, the
/// same cause or, lacking that, the same message: a class shares a seed, so equal code gives equal
/// numbers.
class ClassMistakes {
 public:
  void add(const Result& result);

  /// For templates/class_mistake.html, those of the most students first.
  PageList ranked(const Assignment& assignment) const;

 private:
  enum class Likeness { Finding, Cause, Numbers };

  struct Key {
    std::string task;
    Likeness likeness;
    std::string text;

    bool operator<(const Key& other) const {
      return std::tie(task, likeness, text) < std::tie(other.task, other.likeness, other.text);
    }
  };

  struct Group {
    std::string hint;  ///< empty unless all of its failures have it
    double points = 0;
    std::map<std::size_t, std::string> checks{};  ///< each student's first, by place in `students_`
  };

  std::vector<std::pair<Key, Group>> withoutEchoes() const;

  std::vector<Student> students_;
  std::map<Key, Group> groups_;
};

}  // namespace tumble
