// Finds the columns of a Moodle grading worksheet, whose headings are in the instructor's language.
#pragma once

#include <optional>

#include "grader/classroom/platforms/csv_table.hpp"

namespace tumble {

struct WorksheetColumns {
  std::size_t id = 0;
  std::size_t grade = 0;
  std::size_t maxGrade = 0;
  // These are known only by their headings, in English and German.
  std::optional<std::size_t> status, group, modified, comments;
};

/// The first row is the heading, and all are as wide. Throws InputError.
WorksheetColumns findColumns(const std::vector<CsvRow>& rows, const std::string& name);

/// "4711" for "Participant 4711"; empty if the cell is not like that.
std::string participantNumber(const std::string& cell);

/// Reads "87.5" and "87,50".
std::optional<double> gradeIn(const std::string& cell);

}  // namespace tumble
