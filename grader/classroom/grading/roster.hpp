// What a results folder knows of its class besides each student's record. With it, the class's
// files can be written again without the download.
#pragma once

#include "grader/classroom/grading/results_folder.hpp"

namespace tumble {

struct Roster {
  std::string assignment{};
  std::vector<Submission> submissions{};  ///< their uploads are not stored
  std::vector<std::string> warnings{};

  /// The results that met a fault, by id: a full disk may have kept them from their records.
  std::map<std::string, Result> faults{};

  /// False for a folder of the first release, which knows only who was marked.
  bool isWhole = true;

  void save(const ResultsFolder& folder) const;

  /// Throws InputError if no class has been graded there.
  static Roster load(const ResultsFolder& folder);

  /// What the checks found for a student. Throws std::runtime_error if the record has gone.
  Result foundFor(const Student& student, const ResultsFolder& folder) const;
};

}  // namespace tumble
