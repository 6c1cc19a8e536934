// Small operations on text that may come from anywhere.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tumble {

std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string withReplaced(std::string_view text, std::string_view from, std::string_view to);
std::string lowerCase(std::string text);
std::string trimmed(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool isAllDigits(std::string_view text);

/// Equal but for line endings and a byte order mark.
bool sameText(const std::string& a, const std::string& b);

/// Valid UTF-8 with no control characters but newline and tab; anything else becomes U+FFFD.
std::string printable(std::string_view text);

/// Printable, and cut with "…" if it is longer than `bytes`.
std::string shortened(std::string_view text, std::size_t bytes);

/// The last `count` lines, or all if there are fewer.
std::vector<std::string> lastLines(std::string_view text, std::ptrdiff_t count);

/// The text as one word of a shell command.
std::string shellWord(const std::string& text);

/// The text as a string of TOML, with its quotes.
std::string tomlString(const std::string& text);

/// The text as one CSV field that a spreadsheet will not take for a formula.
std::string csvField(const std::string& text);

/// A row of CSV whose cells read back exactly as they are.
std::string csvLine(std::vector<std::string> cells);

}  // namespace tumble
