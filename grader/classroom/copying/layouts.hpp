// The class's code, laid out for the plagiarism detectors JPlag and Dolos.
#pragma once

#include "grader/engine/compile/solution.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

class DetectorLayouts {
 public:
  /// The assignment's stubs become the template, whose code the detectors do not count as shared.
  DetectorLayouts(const Assignment& assignment, std::filesystem::path folder);

  void add(const Student& student, const Solution& solution);
  void finish() const;

 private:
  std::filesystem::path folder_;
  std::string info_ = "filename,full_name,id\n";
};

}  // namespace tumble
