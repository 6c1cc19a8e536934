// Ranks the pairs of a class by the code that they share, and finds those who share a rare wrong
// answer. It is evidence for a person, and changes no mark.
#pragma once

#include "grader/classroom/copying/detector.hpp"
#include "grader/classroom/copying/own_code.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

class ClassComparison {
 public:
  /// It takes in the assignment's reference, and works in a scratch folder within `parent`.
  ClassComparison(const Assignment& assignment, const fs::path& parent);

  /// `checks` are the student's, if they were run. They must all be from one seed.
  void add(const Student& student, const FileTree& files, const std::vector<CheckResult>& checks);

  /// Work that students may have had, such as an earlier year's. Two of these are never a pair.
  void addSource(const Student& author, const FileTree& files);

  /// Writes index.html and pairs.csv.
  void write(const fs::path& folder, const std::vector<std::string>& warnings) const;

 private:
  struct Work {
    Student author;
    bool isSource;
    std::vector<std::string> lines;
  };

  struct Pair {
    TextPair works;
    double score = 0;
    std::vector<std::string> rareAnswers{};
  };

  std::vector<Pair> rankedPairs() const;
  std::string sideBySide(const Pair& pair) const;

  const Assignment& assignment_;
  KitText kit_{assignment_};
  Detector detector_;
  std::vector<Work> works_;
  std::size_t checked_ = 0;
  /// By check and message, the works that gave a wrong answer.
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> wrongAnswers_;
};

}  // namespace tumble
