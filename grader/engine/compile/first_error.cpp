#include "grader/engine/compile/first_error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

struct ErrorSpot {
  SourceLine line;
  std::size_t byte = 0;  ///< in that line, counting from 1; 0 if the compiler gives none
};

/// The place that a line of output starts with, if it is in one of `files`.
std::optional<ErrorSpot> spotIn(const std::string& line, const FileTree& files) {
  const std::size_t colon = line.find(':');
  if (colon == std::string::npos) return {};
  const std::string file = std::filesystem::path(line.substr(0, colon)).lexically_normal();
  char* rest = nullptr;
  const std::size_t number = std::strtoul(line.c_str() + colon + 1, &rest, 10);
  if (number == 0 || !files.contains(file)) return {};
  return ErrorSpot{{file, number}, *rest == ':' ? std::strtoul(rest + 1, nullptr, 10) : 0};
}

/// g++ may miss a semicolon only at the first word of the next statement. It belongs at the end of
/// the code before that.
ErrorSpot whereSemicolonBelongs(const ErrorSpot& reported, const std::string& source) {
  const std::vector<std::string> code = split(bareCode(source), '\n');
  if (reported.line.number > code.size()) return reported;
  if (code[reported.line.number - 1].find_first_not_of(" \t") + 1 != reported.byte) return reported;
  for (std::size_t number = reported.line.number - 1; number > 0; --number) {
    const std::string& line = code[number - 1];
    const std::size_t last = line.find_last_not_of(" \t\r");
    if (last != std::string::npos) return {{reported.line.file, number}, last + 2};
  }
  return reported;
}

bool startsLetter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

std::size_t lettersIn(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, startsLetter));
}

constexpr std::string_view caretMargin = "\n      | ";

/// The line without its indent and, below it, a caret. Of a long line, the part about the caret.
std::string quotation(const std::string& line, const ErrorSpot& spot) {
  constexpr std::size_t reach = 100;
  const std::size_t at = std::min(std::max<std::size_t>(spot.byte, 1) - 1, line.size());
  const std::size_t indent =
      std::min(line.find_first_not_of(" \t"), spot.byte > 0 ? at : line.size());
  std::size_t from = std::max(indent, at - std::min(at, reach));
  while (from < at && !startsLetter(line[from])) ++from;
  const std::size_t middle = std::max(from, at);
  const std::size_t end = std::max(middle, line.find_last_not_of(" \t\r") + 1);
  const std::string before =
      (from > indent ? "…" : "") + printable(line.substr(from, middle - from));
  const std::string shown = before + shortened(line.substr(middle, end - middle), reach);
  std::string text = fmt::format("{:>5} | {}", spot.line.number, withReplaced(shown, "\t", " "));
  if (spot.byte == 0) return text;
  return text.append(caretMargin).append(lettersIn(before), ' ') + "^";
}

/// Replaces each long list of template arguments by "<…>".
std::string withoutTemplates(const std::string& text) {
  std::string result;
  std::vector<std::size_t> openings;
  for (const char letter : text) {
    result += letter;
    if (letter == '<') openings.push_back(result.size());
    if (letter != '>' || openings.empty()) continue;
    if (result.size() - openings.back() > 30) result.replace(openings.back(), result.size(), "…>");
    openings.pop_back();
  }
  return result;
}

}  // namespace

FirstError firstCompileError(const std::string& output, const FileTree& files) {
  const std::vector<std::string> lines = split(output, '\n');
  const auto error =
      std::ranges::find_if(lines, [](auto& line) { return contains(line, "error: "); });
  if (error == lines.end()) return {shortened(trimmed(output), 400), {}};
  const std::string cause = shortened(withoutTemplates(error->substr(error->find("error: "))), 400);
  // g++ lists what led to an error before it, and clang after it.
  std::optional<ErrorSpot> spot = spotIn(*error, files);
  for (const std::string& line : lines) {
    if (!spot) spot = spotIn(line, files);
  }
  if (!spot) return {cause, {}};
  const std::string& source = files.at(spot->line.file);
  const bool lacksSemicolon = contains(cause, ";’ before") || contains(cause, ";' before") ||
                              contains(cause, "expected initializer before");
  if (lacksSemicolon) spot = whereSemicolonBelongs(*spot, source);

  const auto& [file, number] = spot->line;
  const std::vector<std::string> text = split(source, '\n');
  const std::string line = number <= text.size() ? text[number - 1] : "";
  const std::string column =
      spot->byte > 0 ? fmt::format(":{}", lettersIn(line.substr(0, spot->byte - 1)) + 1) : "";
  return {fmt::format("{}:{}{}: {}\n{}", printable(file), number, column, cause,
                      quotation(line, *spot)),
          spot->line, contains(cause, "did you mean")};
}

std::string withoutCaret(std::string message) {
  const std::size_t start = message.find(caretMargin);
  if (start == std::string::npos) return message;
  return message.erase(start, message.find('\n', start + 1) - start);
}

std::string firstLinkError(const std::string& output) {
  for (const std::string& line : split(output, '\n')) {
    // Apple's linker gives each undefined symbol a line of its own.
    if (const std::size_t end = line.find("\", referenced from:"); end != std::string::npos) {
      const std::size_t start = line.find('"') + 1;
      return "link error: undefined symbol: " +
             shortened(withoutTemplates(line.substr(start, end - start)), 300);
    }
    for (const char* cause : {"undefined ", "duplicate symbol", "multiple definition"}) {
      if (!contains(line, cause)) continue;
      const std::string text = line.substr(line.find(cause));
      return "link error: " + shortened(withoutTemplates(text.substr(0, text.find(';'))), 300);
    }
  }
  return "link error: " + shortened(trimmed(output), 300);
}

}  // namespace tumble
