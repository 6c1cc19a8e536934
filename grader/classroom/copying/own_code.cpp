#include "grader/classroom/copying/own_code.hpp"

#include <algorithm>

#include "grader/classroom/grading/stored_source.hpp"
#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string withoutBlanks(std::string line) {
  std::erase_if(line, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return line;
}

}  // namespace

KitText::KitText(const Assignment& assignment) {
  for (const auto& [path, source] : readSolution(assignment.root / "student", assignment).files) {
    for (const FunctionText& function : functionsIn(source)) bodies_.insert(function.body);
    // Anyone writes a line as short as a brace.
    for (const std::string& line : split(bareCode(source), '\n')) {
      if (withoutBlanks(line).size() > 12) lines_.insert(withoutBlanks(line));
    }
  }
}

std::string KitText::ownPartOf(const std::string& source) const {
  const std::string code = bareCode(source);
  std::string own = code;
  std::ranges::replace_if(
      own, [](char letter) { return letter != '\n'; }, ' ');
  for (const FunctionText& function : functionsIn(source)) {
    const std::size_t size = function.end - function.start;
    if (!bodies_.contains(function.body))
      own.replace(function.start, size, code, function.start, size);
  }
  std::vector<std::string> lines = split(own, '\n');
  for (std::string& line : lines) {
    if (lines_.contains(withoutBlanks(line))) line.clear();
  }
  return join(lines, "\n");
}

Listing::Listing(const FileTree& files, const KitText& kit) {
  for (const auto& [path, bytes] : files) {
    const std::vector<std::string> text = sourceLines(bytes);
    std::vector<std::string> kept = split(kit.ownPartOf(join(text, "\n")), '\n');
    kept.resize(text.size());
    lines.push_back("// ==== " + withReplaced(path, "\n", " "));
    lines.insert(lines.end(), text.begin(), text.end());
    own += "\n";
    for (const std::string& line : kept) own += line + "\n";
  }
}

}  // namespace tumble
