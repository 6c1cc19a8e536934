// CSV as platforms write it and as spreadsheets save it again.
#pragma once

#include <string>
#include <vector>

namespace tumble {

struct CsvRow {
  std::size_t line = 0;  ///< where it starts
  std::vector<std::string> cells{};
};

struct CsvTable {
  std::vector<CsvRow> rows;    ///< but for the empty ones
  std::size_t brokenLine = 0;  ///< of the row whose quotation marks stopped the reading, if any
};

/// Spaces around a cell do not count.
CsvTable splitCsv(const std::string& text, char separator);

/// Finds the encoding and the separator. `name` stands for the file in messages. Throws InputError.
std::vector<CsvRow> readCsv(const std::string& bytes, const std::string& name);

}  // namespace tumble
