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
  enum class Likeness { Finding, Cause, Numbers };

  struct Mistake {
    std::string task;
    Likeness likeness;
    std::string text;
    std::string hint{};  ///< empty unless all of its failures have it
    double points = 0;
    /// The checks that it cost each student, by the order in which they were added.
    std::map<std::size_t, std::vector<std::string>> checks{};
  };

  void add(const Result& result);

  /// Those of the most students come first.
  std::vector<Mistake> all() const;

  /// For templates/class_mistake.html.
  PageList ranked(const Assignment& assignment) const;

 private:
  std::vector<Mistake> withoutEchoes() const;

  std::vector<Student> students_;
  std::map<std::tuple<std::string, Likeness, std::string>, Mistake> mistakes_;
};

}  // namespace tumble
