#include "base/input/csv_table.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/input/encoding.hpp"
#include "base/input/input_error.hpp"

namespace tumble {
namespace {

/// Reads the cell at `at`, and moves on to what ends it. None if a quotation mark is out of place.
std::optional<std::string> nextCell(const std::string& text, std::size_t& at, char separator) {
  const std::string endings{separator, '\r', '\n', '"'};
  std::string cell;
  while (text[at] == ' ') ++at;
  // Two quotation marks in a row close the text and open it again, and stand for one.
  const std::size_t start = at;
  while (text[at] == '"') {
    const std::size_t closing = text.find('"', at + 1);
    if (closing == std::string::npos) return {};
    if (at != start) cell += '"';
    cell += text.substr(at + 1, closing - at - 1);
    at = closing + 1;
  }
  const std::size_t end = std::min(text.find_first_of(endings, at), text.size());
  std::string bare = text.substr(at, end - at);
  bare.erase(bare.find_last_not_of(' ') + 1);
  if (text[end] == '"' || (at != start && !bare.empty())) return {};
  at = end;
  return cell + bare;
}

/// Of the first rows. A title may stand above the heading.
std::size_t widthOf(const CsvTable& table) {
  std::size_t widest = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(table.rows.size(), 5); ++i) {
    widest = std::max(widest, table.rows[i].cells.size());
  }
  return widest;
}

}  // namespace

CsvTable splitCsv(const std::string& text, char separator) {
  std::vector<CsvRow> rows;
  for (std::size_t at = 0, line = 1; at < text.size();) {
    CsvRow row{line};
    bool isEmpty = true;
    do {
      const std::optional<std::string> cell = nextCell(text, at, separator);
      if (!cell) return {rows, row.line};
      isEmpty &= cell->find_first_not_of(" \t\r\n") == std::string::npos;
      line += static_cast<std::size_t>(std::ranges::count(*cell + text[at], '\n'));
      row.cells.push_back(*cell);
    } while (text[at++] == separator);
    if (!isEmpty) rows.push_back(std::move(row));
  }
  return {rows};
}

std::vector<CsvRow> readCsv(const std::string& bytes, const std::string& name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(name + ": this is a workbook or an archive; save the sheet as CSV");
  }
  std::string text = inUtf8(bytes, "CP1252");
  // Excel's way to name the separator. Blanking it keeps the lines' numbers.
  if (text.starts_with("sep=")) text.erase(0, text.find_first_of("\r\n"));
  const std::array tables{splitCsv(text, ','), splitCsv(text, ';'), splitCsv(text, '\t')};
  const auto& [rows, brokenLine] = *std::ranges::max_element(tables, {}, widthOf);
  if (brokenLine == 0) return rows;
  throw InputError("{}:{}: a quotation mark is out of place or never closed", name, brokenLine);
}

}  // namespace tumble
