#include "grader/classroom/platforms/worksheet_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <span>

#include "base/input/input_error.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Column = std::optional<std::size_t>;

Column columnHeaded(const CsvRow& heading, std::initializer_list<const char*> names) {
  for (std::size_t i = 0; i < heading.cells.size(); ++i) {
    const std::string text = lowerCase(trimmed(heading.cells[i]));
    if (std::find(names.begin(), names.end(), text) != names.end()) return i;
  }
  return {};
}

/// In every language the grade stands just before a maximum that is the same for all students, and
/// that stands before a yes or no.
Column gradeColumnByShape(std::span<const CsvRow> body) {
  Column found;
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

}  // namespace

WorksheetColumns findColumns(const std::vector<CsvRow>& rows, const std::string& name) {
  const CsvRow& heading = rows.front();
  Column grade = columnHeaded(heading, {"grade", "bewertung"});
  if (!grade) grade = gradeColumnByShape(std::span(rows).subspan(1));
  if (!grade || *grade + 1 >= heading.cells.size()) {
    throw InputError(
        fmt::format("{}:{}: no column of grades, followed by their maximum, was found; download "
                    "Moodle's grading worksheet again, in English",
                    name, heading.line));
  }
  return {columnHeaded(heading, {"identifier", "id"}).value_or(0),
          *grade,
          columnHeaded(heading, {"maximum grade", "bestwertung"}).value_or(*grade + 1),
          columnHeaded(heading, {"status"}),
          columnHeaded(heading, {"group", "gruppe"}),
          columnHeaded(heading, {"last modified (submission)", "zuletzt geändert (abgabe)"}),
          columnHeaded(heading, {"feedback comments", "feedback als kommentar"})};
}

std::string participantNumber(const std::string& cell) {
  const std::string text = trimmed(cell);
  const std::size_t start = text.find_first_of("0123456789");
  const bool fits = start != 0 && start != std::string::npos &&
                    text.find_first_not_of("0123456789", start) == std::string::npos;
  return fits ? text.substr(start) : "";
}

std::optional<double> gradeIn(const std::string& cell) {
  std::string text = trimmed(cell);
  std::replace(text.begin(), text.end(), ',', '.');
  if (text.find_first_not_of("0123456789.") != std::string::npos) return {};
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return value;
}

}  // namespace tumble
