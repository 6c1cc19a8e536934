#include "grader/classroom/platforms/csv_table.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/encoding.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

struct CsvReading {
  std::vector<CsvRow> rows;
  CsvRow open{1, {}};
  std::size_t line = 1;
  bool broken = false;  ///< in the open row

  std::size_t width() const {
    std::size_t widest = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(rows.size(), 5); ++i) {
      widest = std::max(widest, rows[i].cells.size());
    }
    return widest;
  }
};

void onCsvCell(void* text, std::size_t size, void* data) {
  auto& reading = *static_cast<CsvReading*>(data);
  if (reading.open.cells.empty()) reading.open.line = reading.line;
  reading.open.cells.emplace_back(size > 0 ? static_cast<const char*>(text) : "", size);
  reading.line += static_cast<std::size_t>(std::ranges::count(reading.open.cells.back(), '\n'));
}

void onCsvRow(int ending, void* data) {
  auto& reading = *static_cast<CsvReading*>(data);
  const auto filled = [](const std::string& cell) { return !trimmed(cell).empty(); };
  if (std::ranges::any_of(reading.open.cells, filled)) reading.rows.push_back(reading.open);
  if (ending == '\n') ++reading.line;
  reading.open = {reading.line, {}};
}

CsvReading readWith(const std::string& text, char separator) {
  CsvReading reading;
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
  reading.broken =
      csv_parse(&parser, text.data(), text.size(), onCsvCell, onCsvRow, &reading) != text.size() ||
      csv_fini(&parser, onCsvCell, onCsvRow, &reading) != 0;
  csv_free(&parser);
  return reading;
}

}  // namespace

std::vector<CsvRow> readCsv(const std::string& bytes, const std::string& name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(name + ": this is a workbook or an archive; save the sheet as CSV");
  }
  std::string text = asUtf8(bytes, "CP1252");
  // Excel's way to name the separator. Blanking it keeps the lines' numbers.
  if (text.starts_with("sep=")) text.erase(0, text.find_first_of("\r\n"));
  CsvReading best = readWith(text, ',');
  for (const char separator : {';', '\t'}) {
    CsvReading other = readWith(text, separator);
    if (other.width() > best.width()) best = std::move(other);
  }
  if (best.broken) {
    throw InputError(fmt::format("{}:{}: a quotation mark is out of place or never closed", name,
                                 best.open.line));
  }
  return std::move(best.rows);
}

std::string csvLine(const std::vector<std::string>& cells) {
  std::vector<std::string> fields;
  for (const std::string& cell : cells) {
    std::string quoted(2 * cell.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), cell.data(), cell.size()));
    fields.push_back(cell.find_first_of(",;\" \t\r\n") == std::string::npos ? cell : quoted);
  }
  return join(fields, ",") + "\n";
}

}  // namespace tumble
