// CSV as platforms write it and as spreadsheets save it again.
#pragma once

#include <string>
#include <vector>

namespace tumble {

struct CsvRow {
  std::size_t line = 0;  ///< where it starts
  std::vector<std::string> cells;
};

/// Finds the encoding and the separator, and leaves out empty rows. `name` stands for the file in
/// messages. Throws InputError.
std::vector<CsvRow> readCsv(const std::string& bytes, const std::string& name);

/// The cells exactly as they are, with commas between them.
std::string csvLine(const std::vector<std::string>& cells);

}  // namespace tumble
