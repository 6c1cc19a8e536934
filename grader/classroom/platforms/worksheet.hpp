// Moodle's offline grading worksheet. The instructor's own sheet is filled in, because Moodle reads
// it back only in the language that it was written in.
#pragma once

#include <map>

#include "base/input/csv_table.hpp"
#include "grader/classroom/platforms/grade_sheet.hpp"

namespace tumble {

class Worksheet : public GradeSheet {
 public:
  /// `name` stands for the file in messages. Throws InputError.
  Worksheet(const std::string& bytes, const std::string& name);

  std::vector<std::string> match(std::vector<Submission>& submissions) override;
  void fill(const Result& result) override;
  std::string csv() const override;
  std::string fileName() const override { return "worksheet.csv"; }
  std::optional<double> maximum() const override { return maxGrade(); }

  bool tellsLateness() const { return columns_.status.has_value(); }
  double maxGrade() const;

 private:
  using RowNumbers = std::vector<std::size_t>;

  /// Their headings are in the instructor's language.
  struct Columns {
    std::size_t id = 0;
    std::size_t grade = 0;
    std::size_t maxGrade = 0;
    // These are known only by their headings, in English and German.
    std::optional<std::size_t> status, group, modified, comments, due, changeable, workflow, email,
        name;
  };

  void readRows(std::vector<CsvRow> rows);
  void findColumns();
  void checkRow(const CsvRow& row);
  std::string cell(std::size_t row, std::optional<std::size_t> column) const;
  RowNumbers rowsFor(const Submission& submission) const;
  void readRowsOf(Submission& submission, const RowNumbers& rows) const;
  std::optional<double> typedShare(std::size_t row) const;
  bool namesAgree(std::size_t row, const Student& student) const;

  std::string name_;
  std::vector<CsvRow> rows_;  ///< the heading first
  Columns columns_;
  std::map<std::string, std::size_t> rowOfParticipant_;
  std::map<std::string, RowNumbers> rowsOfGroup_;
  std::map<std::string, RowNumbers> rowsOfSubmission_;
};

/// "4711" for "Participant 4711"; empty if the cell is not like that.
std::string participantNumber(const std::string& cell);

}  // namespace tumble
