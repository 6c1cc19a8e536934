// What each check is worth, and what a solution may use. An instructor can edit all of it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/engine/assignment/assignment.hpp"

namespace tumble {

struct RubricItem {
  std::string check;
  double points = 0;
  bool hidden = false;  ///< students are told its points, but their kit cannot run it
};

struct Rubric {
  double cap = 100;
  std::vector<RubricItem> items;  ///< in the order of the tasks

  int checkCpuSeconds = 0;
  int motionCpuSeconds = 0;  ///< for a check that simulates a scene
  int videoCpuSeconds = 0;
  int megabytes = 0;

  std::string hash;                      ///< of the file
  std::vector<std::string> firmParts{};  ///< points that are lost in these cannot be made up

  /// The most that the checks can earn.
  double maximum() const;

  /// The row of a check, however its id is spelt. Null if there is none.
  const RubricItem* find(const std::string& id) const;

  /// `knownChecks` are those that this build can run. Throws InputError.
  static Rubric read(const std::filesystem::path& file, const Assignment& assignment,
                     const std::vector<std::string>& knownChecks);
};

}  // namespace tumble
