#include "grader/engine/worker/source_lines.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>
#include <map>

#include "grader/engine/worker/workshop.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::uint64_t addressOf(double offset) {
  return offset > 0 && offset < 1e12 ? static_cast<std::uint64_t>(offset) : 0;
}

}  // namespace

std::vector<std::vector<SourceLine>> sourceLinesOf(const std::filesystem::path& library,
                                                   Confinement confinement,
                                                   const std::vector<CallStack>& stacks) {
  std::map<std::uint64_t, std::vector<SourceLine>> linesAt;
  for (const CallStack& stack : stacks) {
    for (const double offset : stack) linesAt[addressOf(offset)];
  }
  linesAt.erase(0);
  std::vector<std::vector<SourceLine>> found(stacks.size());
  const auto program = findProgram("addr2line");
  if (!program || linesAt.empty()) return found;

  const Workshop workshop({30, 2048, confinement});
  std::vector<std::string> words{*program, "--addresses", "--inlines", "--exe",
                                 workshop.lend(library)};
  for (const auto& entry : linesAt) words.push_back(fmt::format("{:#x}", entry.first));
  // It prints each address, and then a "file:line" for each function that is inlined there.
  const std::string prefix = std::string(solutionMarker) + "/";
  std::uint64_t address = 0;
  for (const std::string& line : split(workshop.run(words).output, '\n')) {
    if (line.starts_with("0x")) address = std::strtoull(line.c_str(), nullptr, 16);
    const std::size_t colon = line.rfind(':');
    if (!line.starts_with(prefix) || colon == std::string::npos || address == 0) continue;
    const fs::path file = line.substr(prefix.size(), colon - prefix.size());
    linesAt[address].push_back({shortened(file.lexically_normal().string(), 200),
                                std::strtoul(line.c_str() + colon + 1, nullptr, 10)});
  }
  for (std::size_t i = 0; i < stacks.size(); ++i) {
    for (const double offset : stacks[i]) {
      const std::vector<SourceLine>& lines = linesAt[addressOf(offset)];
      found[i].insert(found[i].end(), lines.begin(), lines.end());
    }
  }
  return found;
}

}  // namespace tumble
