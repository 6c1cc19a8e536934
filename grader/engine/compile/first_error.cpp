#include "grader/engine/compile/first_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// The place that a line of output starts with, if it is in one of `files`.
std::optional<SourceLine> placeIn(const std::string& line, const FileTree& files) {
  const std::size_t colon = line.find(':');
  if (colon == std::string::npos) return {};
  const std::string file = std::filesystem::path(line.substr(0, colon)).lexically_normal();
  const std::size_t number = std::strtoul(line.c_str() + colon + 1, nullptr, 10);
  if (number == 0 || !files.contains(file)) return {};
  return SourceLine{file, number};
}

bool isErrorLine(const std::string& line) {
  return contains(line, "error: ");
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

std::optional<SourceLine> placeOfError(const std::string& output, const FileTree& files) {
  const std::vector<std::string> lines = split(output, '\n');
  const auto error = std::ranges::find_if(lines, isErrorLine);
  if (error == lines.end()) return {};
  // g++ lists what led to an error before it, and clang after it.
  std::optional<SourceLine> place = placeIn(*error, files);
  for (auto line = lines.begin(); !place && line != lines.end(); ++line) {
    place = placeIn(*line, files);
  }
  return place;
}

std::string firstCompileError(const std::string& output, const FileTree& files) {
  const std::vector<std::string> lines = split(output, '\n');
  const auto error = std::ranges::find_if(lines, isErrorLine);
  if (error == lines.end()) return shortened(trimmed(output), 400);
  std::string cause = shortened(withoutTemplates(error->substr(error->find("error: "))), 400);
  const std::optional<SourceLine> place = placeOfError(output, files);
  if (!place) return cause;
  const std::vector<std::string> source = split(files.at(place->file), '\n');
  const std::string quoted =
      place->number <= source.size() ? trimmed(source[place->number - 1]) : "";
  return fmt::format("{}:{}: {}\n{:>5} | {}", printable(place->file), place->number, cause,
                     place->number, shortened(quoted, 160));
}

std::string firstLinkError(const std::string& output) {
  for (const std::string& line : split(output, '\n')) {
    for (const char* cause : {"undefined ", "duplicate symbol", "multiple definition"}) {
      if (!contains(line, cause)) continue;
      const std::string text = line.substr(line.find(cause));
      return "link error: " + shortened(withoutTemplates(text.substr(0, text.find(';'))), 300);
    }
  }
  return "link error: " + shortened(trimmed(output), 300);
}

}  // namespace tumble
