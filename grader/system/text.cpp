#include "grader/system/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "base/input/encoding.hpp"

namespace tumble {
namespace {

bool isControl(char32_t code) {
  return (code < ' ' && code != '\n' && code != '\r' && code != '\t') ||
         (code >= 0x7F && code < 0xA0);
}

std::string csvCell(const std::string& text, const char* needQuotes) {
  if (text.find_first_of(needQuotes) == std::string::npos) return text;
  return '"' + withReplaced(text, "\"", "\"\"") + '"';
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string withReplaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string lowerCase(std::string text) {
  for (char& letter : text) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return text;
}

std::string trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1));
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool isAllDigits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

bool sameText(const std::string& a, const std::string& b) {
  return withReplaced(inUtf8(a), "\r", "") == withReplaced(inUtf8(b), "\r", "");
}

std::string printable(std::string_view text) {
  return withReplaced(validUtf8(text, isControl), "\r", "");
}

std::string shortened(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return printable(text);
  while (bytes > 0 && (text[bytes] & 0xC0) == 0x80) --bytes;
  return printable(text.substr(0, bytes)) + "…";
}

std::vector<std::string> lastLines(std::string_view text, std::ptrdiff_t count) {
  const std::vector<std::string> lines = split(text, '\n');
  return {lines.end() - std::min(count, std::ssize(lines)), lines.end()};
}

std::string shellWord(const std::string& text) {
  const bool plain = std::ranges::all_of(text, [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           contains("_-./+,:@", {&letter, 1});
  });
  return plain && !text.empty() ? text : "'" + withReplaced(text, "'", "'\\''") + "'";
}

std::string tomlString(const std::string& text) {
  std::string escaped = withReplaced(printable(text), "\\", "\\\\");
  escaped = withReplaced(withReplaced(escaped, "\"", "\\\""), "\n", "\\n");
  return '"' + withReplaced(escaped, "\r", "") + '"';
}

std::string csvField(const std::string& text) {
  std::string field = printable(text);
  const std::string start = trimmed(field).substr(0, 1);
  if (!start.empty() && contains("=+-@", start)) field.insert(0, "'");
  return csvCell(field, ",;\"\n\t");
}

std::string csvLine(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = csvCell(cell, ",;\" \t\r\n");
  return join(cells, ",") + "\n";
}

}  // namespace tumble
