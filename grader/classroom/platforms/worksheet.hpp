// Moodle's offline grading worksheet. The instructor's own sheet is filled in, because Moodle reads
// it back only in the language that it was written in.
#pragma once

#include <map>

#include "grader/classroom/platforms/worksheet_columns.hpp"
#include "grader/classroom/submissions/submission.hpp"

namespace tumble {

class Worksheet {
 public:
  /// `name` stands for the file in messages. Throws InputError.
  Worksheet(const std::string& bytes, const std::string& name);

  /// Finds each submission's rows, and tells it its timing, or flags that it has no row. Throws
  /// InputError if none has one. Returns warnings.
  std::vector<std::string> match(std::vector<Submission>& submissions);

  /// A missing or provisional score is an empty cell, which leaves Moodle's grade as it is.
  void fill(const Result& result);

  std::string csv() const;

  bool tellsLateness() const { return columns_.status.has_value(); }
  double maxGrade() const;

 private:
  using RowNumbers = std::vector<std::size_t>;

  void readRows(std::vector<CsvRow> rows);
  void checkRow(const CsvRow& row);
  std::string cell(std::size_t row, std::optional<std::size_t> column) const;
  RowNumbers rowsFor(const Submission& submission) const;
  bool namesAgree(std::size_t row, const std::string& name) const;

  std::string name_;
  std::vector<CsvRow> rows_;  ///< the heading first
  WorksheetColumns columns_;
  std::map<std::string, std::size_t> rowOfParticipant_;
  std::map<std::string, RowNumbers> rowsOfGroup_;
  std::map<std::string, RowNumbers> rowsOfSubmission_;
};

}  // namespace tumble
