// index.html: the whole class at a glance.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

/// Takes the results one at a time and keeps only what it shows, so a large class needs little
/// memory.
class ClassPage {
 public:
  /// `reference` is the model answer's result, which lies in the folder named by its student's id.
  ClassPage(const Assignment& assignment, const Result& reference);

  void add(const Result& result);

  /// `files` are the other files of the class, to link to.
  std::string html(const std::vector<std::string>& warnings,
                   const std::vector<std::string>& files) const;

  struct Tally {
    int passed = 0;
    int attempted = 0;
  };

 private:
  void count(const Result& result);

  const Assignment& assignment_;
  const Result& reference_;
  int students_ = 0;
  int needingPerson_ = 0;
  std::string rows_;
  std::vector<double> scores_;
  std::map<std::string, Tally> byCheck_;
  std::map<std::string, int> studentsByCause_;
  std::map<std::string, std::vector<std::string>> entriesByFlag_;
};

/// Whether a flag of this kind can mean a wrong or missing mark.
bool bearsOnMark(const Flag& flag);

}  // namespace tumble
