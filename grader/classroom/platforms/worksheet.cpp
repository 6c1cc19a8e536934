#include "grader/classroom/platforms/worksheet.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>
#include <span>

#include "base/input/input_error.hpp"
#include "grader/classroom/platforms/moodle_timing.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// In every language the grade stands just before a maximum that is the same for all students, and
/// that stands before a yes or no.
std::optional<std::size_t> gradeColumnByShape(std::span<const CsvRow> body) {
  std::optional<std::size_t> found;
  for (std::size_t i = 1; i + 2 < body[0].cells.size(); ++i) {
    const bool fits = std::ranges::all_of(body, [&](const CsvRow& row) {
      const std::optional<double> most = gradeIn(row.cells[i + 1]);
      return most > 0 && most == gradeIn(body[0].cells[i + 1]) && !gradeIn(row.cells[i + 2]) &&
             (trimmed(row.cells[i]).empty() || gradeIn(row.cells[i]));
    });
    if (fits && found) return {};
    if (fits) found = i;
  }
  return found;
}

/// A name without what Moodle drops or changes when it makes a file's name of it.
std::string comparableName(std::string name) {
  for (const char* entity : {"&amp;", "amp;", "\xC2\xA0"}) name = withReplaced(name, entity, "");
  std::erase_if(name, [](char letter) { return contains("_ \t\r\n&<>\"`|':\\/?*", {&letter, 1}); });
  return lowerCase(name);
}

std::string commentHtml(const std::string& text) {
  const std::map<char, const char*> entities{
      {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\n', "<br>"}};
  std::string html;
  for (const char letter : printable(text)) {
    entities.contains(letter) ? html += entities.at(letter) : html += letter;
  }
  return html;
}

/// Replaces the paragraph of an earlier grading, and keeps whatever a person wrote around it.
std::string withSummary(std::string comments, const Result& result) {
  std::string text = showPoints(result.score.value_or(0)) + " of " + showPoints(result.maxScore);
  for (const PartResult& part : result.parts) {
    text += "\n" + part.id + ": " + showPoints(part.score) + " of " + showPoints(part.maxScore);
  }
  const double capped = result.capped(result.cap.value_or(INFINITY), &CheckResult::score);
  if (capped < result.capped(INFINITY, &CheckResult::score))
    text += "\nThe cap lets " + showPoints(capped) + " of those count";
  for (const Adjustment& change : result.adjustments) {
    text += fmt::format("\n{} ({:+g})", change.reason, change.points);
  }
  if (!result.comment.empty()) text += "\n" + result.comment;

  const std::string opening = "<p>Tumble: ";
  const std::string closing = "</p>";
  const std::size_t start = comments.find(opening);
  const std::size_t end = comments.find(closing, start);
  const std::string summary = opening + commentHtml(text) + closing;
  if (end == std::string::npos) return summary + comments;
  return comments.replace(start, end + closing.size() - start, summary);
}

}  // namespace

std::string participantNumber(const std::string& cell) {
  const std::string text = trimmed(cell);
  const std::size_t start = std::min(text.find_first_of("0123456789"), text.size());
  return start > 0 && isAllDigits(text.substr(start)) ? text.substr(start) : "";
}

Worksheet::Worksheet(const std::string& bytes, const std::string& name) : name_(name) {
  readRows(readCsv(bytes, name));
  findColumns();
  for (std::size_t i = 1; i < rows_.size(); ++i) {
    checkRow(rows_[i]);
    const std::string id = participantNumber(cell(i, columns_.id));
    const auto [earlier, isNew] = rowOfParticipant_.emplace(id, i);
    if (!isNew) {
      throw InputError("{}:{}: participant {} is already on line {}", name, rows_[i].line, id,
                       rows_[earlier->second].line);
    }
    if (columns_.group) rowsOfGroup_[comparableName(cell(i, columns_.group))].push_back(i);
    // Moodle would cut an untouched "87,50" to 87.
    std::ranges::replace(rows_[i].cells[columns_.grade], ',', '.');
  }
}

/// A title above the heading goes, as Moodle would not import it. A spreadsheet may have dropped
/// empty cells from the end of a row, or added some.
void Worksheet::readRows(std::vector<CsvRow> rows) {
  for (CsvRow& row : rows) {
    while (trimmed(row.cells.back()).empty()) row.cells.pop_back();
  }
  const auto heading =
      std::ranges::find_if(rows, [](const CsvRow& row) { return row.cells.size() >= 4; });
  if (rows.end() - heading < 2) {
    throw InputError(name_ + ":1: this is not a Moodle grading worksheet with a student in it");
  }
  rows_.assign(heading, rows.end());
  const std::size_t width = heading->cells.size();
  for (CsvRow& row : rows_) {
    if (row.cells.size() > width) {
      throw InputError("{}:{}: this row has {} cells, but the heading has {}", name_, row.line,
                       row.cells.size(), width);
    }
    row.cells.resize(width);
  }
}

void Worksheet::findColumns() {
  const CsvRow& heading = rows_.front();
  const auto headed = [&](const char* english, const char* german) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < heading.cells.size(); ++i) {
      const std::string text = lowerCase(trimmed(heading.cells[i]));
      if (text == english || text == german) return i;
    }
    return {};
  };
  std::optional<std::size_t> grade = headed("grade", "bewertung");
  if (!grade) grade = gradeColumnByShape(std::span(rows_).subspan(1));
  if (!grade || *grade + 1 >= heading.cells.size()) {
    throw InputError(
        "{}:{}: no column of grades, followed by their maximum, was found; download "
        "Moodle's grading worksheet again, in English",
        name_, heading.line);
  }
  columns_ = {headed("identifier", "id").value_or(0),
              *grade,
              headed("maximum grade", "bestwertung").value_or(*grade + 1),
              headed("status", "status"),
              headed("group", "gruppe"),
              headed("last modified (submission)", "zuletzt geändert (abgabe)"),
              headed("feedback comments", "feedback als kommentar"),
              headed("due date", "fälligkeitsdatum"),
              headed("grade can be changed", "bewertung kann geändert werden"),
              headed("marking workflow state", "status des bewertungsworkflows"),
              headed("email address", "e-mail-adresse"),
              headed("full name", "vollständiger name")};
}

void Worksheet::checkRow(const CsvRow& row) {
  const auto refuse = [&](std::size_t column, const char* wanted) {
    throw InputError("{}:{}: '{}' in the column '{}' is not {}", name_, row.line,
                     shortened(row.cells[column], 60), shortened(rows_[0].cells[column], 60),
                     wanted);
  };
  if (participantNumber(row.cells[columns_.id]).empty()) {
    refuse(columns_.id, "an identifier of Moodle's, such as 'Participant 4711'");
  }
  const std::optional<double> most = gradeIn(row.cells[columns_.maxGrade]);
  if (!(most > 0)) refuse(columns_.maxGrade, "a maximum grade; grade by points, not on a scale");
  if (most != maxGrade()) refuse(columns_.maxGrade, "the maximum grade of the first row");
  // Moodle would import text as a zero.
  const std::string& grade = row.cells[columns_.grade];
  if (!trimmed(grade).empty() && !gradeIn(grade)) refuse(columns_.grade, "a number");
}

double Worksheet::maxGrade() const {
  return gradeIn(cell(1, columns_.maxGrade)).value_or(0);
}

std::string Worksheet::cell(std::size_t row, std::optional<std::size_t> column) const {
  return column ? rows_[row].cells[*column] : "";
}

/// Guards against a group's id that happens to be some student's number too.
bool Worksheet::namesAgree(std::size_t row, const Student& student) const {
  const std::string own = comparableName(student.name);
  const std::string id = comparableName(cell(row, columns_.id));
  if (id == own + participantNumber(id)) return true;  // blind marking
  const std::string blindMember = cell(row, columns_.group) + "-" + cell(row, columns_.id);
  if (comparableName(blindMember) == own + student.id) return true;
  return std::ranges::any_of(rows_[row].cells, [&](const std::string& text) {
    const std::string other = comparableName(text);
    // Older versions put the group's name before the member's.
    return !other.empty() && (own == other || own.ends_with("-" + other));
  });
}

Worksheet::RowNumbers Worksheet::rowsFor(const Submission& submission) const {
  if (submission.platform != Platform::Moodle) return {};
  const auto group = rowsOfGroup_.find(comparableName(submission.student.name));
  if (group != rowsOfGroup_.end()) return group->second;
  const auto row = rowOfParticipant_.find(submission.student.id);
  if (row == rowOfParticipant_.end() || !namesAgree(row->second, submission.student)) return {};
  return {row->second};
}

/// The grade of an earlier upload is the one that its paragraph in the comments gives.
std::optional<double> Worksheet::typedShare(std::size_t row) const {
  const std::optional<double> grade = gradeIn(cell(row, columns_.grade));
  if (!grade) return {};
  const std::string comments = cell(row, columns_.comments);
  const std::size_t start = std::min(comments.find("Tumble: "), comments.size());
  double score = 0, most = 0;
  const bool isOurs =
      std::sscanf(comments.c_str() + start, "Tumble: %lf of %lf", &score, &most) == 2 &&
      std::abs(score / most * maxGrade() - *grade) < 0.0051;
  return isOurs ? std::nullopt : std::optional(*grade / maxGrade());
}

void Worksheet::readRowsOf(Submission& submission, const RowNumbers& rows) const {
  std::vector<Timing> timings;
  std::set<std::string> flagged;
  const auto flag = [&](const char* kind, const std::string& text) {
    if (flagged.insert(kind).second) submission.flags.push_back({kind, text});
  };
  submission.people.clear();
  for (const std::size_t row : rows) {
    const std::string name = cell(row, columns_.name);
    submission.people.push_back(
        {cell(row, columns_.email), name.empty() ? submission.student.name : name});
    if (const std::optional<double> share = typedShare(row))
      submission.platformShares.push_back(*share);
    const std::string changeable = lowerCase(trimmed(cell(row, columns_.changeable)));
    if (changeable == "no" || changeable == "nein") {
      flag("not_uploaded",
           "Moodle says that this grade cannot be changed; it is locked or overridden in the "
           "gradebook");
    }
    if (!tellsLateness()) continue;
    const std::string status = cell(row, columns_.status);
    if (isMoodleDraft(status)) flag("draft", status);
    timings.push_back(moodleTiming(status, cell(row, columns_.modified), cell(row, columns_.due)));
  }
  // A member's row may say nothing, as if they had not handed in.
  const auto isSilent = [](const Timing& timing) {
    return !timing.submitted && timing.secondsLate == 0;
  };
  if (!std::ranges::all_of(timings, isSilent)) std::erase_if(timings, isSilent);
  if (timings.empty()) return;
  submission.timing = timings.front();
  submission.timing.others.assign(timings.begin() + 1, timings.end());
  if (timings.size() > 1)
    submission.timing.evidence = "the worksheet does not give one lateness for all of the group";
}

std::vector<std::string> Worksheet::match(std::vector<Submission>& submissions) {
  std::vector<int> claims(rows_.size());
  for (const Submission& submission : submissions) {
    for (const std::size_t row : rowsFor(submission)) ++claims[row];
  }
  std::vector<std::string> unmatched;
  for (Submission& submission : submissions) {
    const RowNumbers rows = rowsFor(submission);
    if (rows.empty() || std::ranges::any_of(rows, [&](auto row) { return claims[row] > 1; })) {
      submission.flags.push_back(
          {"not_uploaded", rows.empty() ? "no row of the worksheet has this id and name"
                                        : "another submission fits the same row of the worksheet"});
      unmatched.push_back(submission.student.id);
      continue;
    }
    rowsOfSubmission_[submission.student.id] = rows;
    readRowsOf(submission, rows);
  }
  if (rowsOfSubmission_.empty()) {
    throw InputError(name_ +
                     ": no row fits any submission; the worksheet must come from the same "
                     "Moodle assignment as the download, in English for group work");
  }
  std::vector<std::string> absent;
  for (std::size_t row = 1; row < rows_.size(); ++row) {
    if (claims[row] == 0) absent.push_back(cell(row, columns_.id));
  }
  std::vector<std::string> warnings;
  warnOf("Submissions that fit no row of the worksheet are left out of it", unmatched, warnings);
  warnOf("Rows of the worksheet with no submission keep their grade", absent, warnings);
  if (columns_.workflow) {
    warnings.emplace_back(
        "Marking workflow is on in Moodle, so students see nothing until you set its state to "
        "Released.");
  }
  return warnings;
}

void Worksheet::fill(const Result& result) {
  const auto rows = rowsOfSubmission_.find(result.student.id);
  if (rows == rowsOfSubmission_.end()) return;
  for (const std::size_t row : rows->second) {
    std::vector<std::string>& cells = rows_[row].cells;
    if (hasFlag(result, "platform_grade") && typedShare(row)) continue;
    cells[columns_.grade].clear();
    if (!result.score || result.provisional || result.maxScore <= 0) continue;
    cells[columns_.grade] = showPoints(gradeOutOf(maxGrade(), result));
    if (const auto column = columns_.comments) cells[*column] = withSummary(cells[*column], result);
  }
}

std::string Worksheet::csv() const {
  std::string text = "\xEF\xBB\xBF";
  for (const CsvRow& row : rows_) {
    std::vector<std::string> cells = row.cells;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // Moodle does not read these cells back, but a spreadsheet would run them.
      const bool unread = columns_.comments ? i != columns_.comments : i < columns_.grade;
      const bool formula = cells[i].size() > 1 && contains("=+-@", cells[i].substr(0, 1));
      if (unread && formula && i != columns_.id) cells[i].insert(0, "'");
    }
    text += csvLine(cells);
  }
  return text;
}

}  // namespace tumble
