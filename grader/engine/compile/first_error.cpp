#include "grader/engine/compile/first_error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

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
  std::optional<SourceLine> place = placeIn(*error, files);
  for (const std::string& line : lines) {
    if (!place) place = placeIn(line, files);
  }
  if (!place) return {cause, {}};
  const auto& [file, number] = *place;
  const std::vector<std::string> source = split(files.at(file), '\n');
  const std::string quoted = number <= source.size() ? trimmed(source[number - 1]) : "";
  return {fmt::format("{}:{}: {}\n{:>5} | {}", printable(file), number, cause, number,
                      shortened(quoted, 160)),
          place};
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
