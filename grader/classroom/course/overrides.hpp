// What an instructor has decided about single students. It is applied anew at every grading.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/engine/assignment/rubric.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

struct Override {
  std::optional<double> score;  ///< the final score, whatever else applies
  std::optional<double> report;
  std::optional<double> daysLate;
  std::optional<std::size_t> reading;  ///< of a hand-in with several; 1 is the one that was marked
  std::map<std::string, double> checks;  ///< points by check id
  std::vector<Adjustment> adjustments;
  std::string comment;
  std::string place;  ///< the file and the student, for messages
};

/// By student id; empty if there is no such file. Throws InputError.
std::map<std::string, Override> readOverrides(const std::filesystem::path& file);

/// Throws InputError if it names an unknown check or gives more points than there are.
void requireWithinRubric(const Override& decision, const Rubric& rubric, double reportPoints);

}  // namespace tumble
