#include "grader/engine/worker/source_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <map>

#include "grader/engine/worker/frame.hpp"
#include "grader/engine/worker/workshop.hpp"
#include "grader/system/host.hpp"
#include "grader/system/object_format.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::uint64_t addressOf(double offset) {
  return offset > 0 && offset < 1e12 ? static_cast<std::uint64_t>(offset) : 0;
}

/// What stands between `before` and `after` (or the line's end) in the last line with `before`.
std::string lastBetween(const std::string& output, const std::string& before,
                        const std::string& after) {
  const std::size_t found = output.rfind(before);
  if (found == std::string::npos) return {};
  const std::size_t start = found + before.size();
  const std::size_t end = std::min(output.find(after, start), output.find('\n', start));
  return shortened(output.substr(start, end - start), 200);
}

std::string causeOfAbort(const std::string& output) {
  std::string text = lastBetween(output, "ERROR: AddressSanitizer: ", " ");
  if (!text.empty()) return "AddressSanitizer found a " + text;
  text = lastBetween(output, "runtime error: ", "\n");
  if (!text.empty()) return "undefined behaviour: " + text;
  text = lastBetween(output, "Assertion failed: ", ", function ");  // as macOS words it
  if (text.empty()) text = lastBetween(output, "Assertion ", " failed");
  if (contains(text, "size()") || contains(text, "rows()")) {
    return "an index is out of range (" + text + " does not hold)";
  }
  return text.empty() ? "it called abort" : "the assertion " + text + " failed";
}

std::string causeOf(double signal, bool deepStack, const std::string& output) {
  if (signal == SIGABRT) return causeOfAbort(output);
  if ((signal == SIGSEGV || signal == SIGBUS) && deepStack)
    return "the stack overflowed; is there endless recursion?";
  if (signal == SIGSEGV || signal == SIGBUS) return "it used memory that is not its own";
  if (signal == SIGFPE) return "an integer was divided by zero";
  if (signal == SIGILL || signal == SIGTRAP) {
    // libc++ stops at a bad index in the same way, and prints nothing.
    return std::string("a function may have ended without returning a value") +
           (thisHost() == Host::MacOs ? ", or an index may be out of range" : "");
  }
  return fmt::format("signal {}", signal);
}

}  // namespace

std::vector<std::vector<SourceLine>> sourceLinesOf(const fs::path& library, Confinement confinement,
                                                   const std::vector<CallStack>& stacks) {
  std::map<std::uint64_t, std::vector<SourceLine>> linesAt;
  for (const CallStack& stack : stacks) {
    for (const double offset : stack) linesAt[addressOf(offset)];
  }
  linesAt.erase(0);
  std::vector<std::vector<SourceLine>> found(stacks.size());
  const auto program = findProgram(nativeObjectFormat().addr2line);
  if (!program || linesAt.empty()) return found;

  const Workshop workshop(confinement, 30, 2048);
  const fs::path apart = debugFolderOf(library) / "Contents/Resources/DWARF" / library.filename();
  std::vector<std::string> words{*program, "--addresses", "--inlines", "--exe",
                                 workshop.lend(exists(apart) ? apart : library)};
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

std::string describeCrash(const fs::path& library, Confinement confinement,
                          const std::vector<double>& report, const std::string& output) {
  if (report.empty()) return "crashed";
  const bool deepStack = report.size() > maxStackDepth;
  std::vector<double> stack(report.begin() + 1,
                            deepStack ? report.begin() + maxStackDepth : report.end());
  if (deepStack && (report[0] == SIGSEGV || report[0] == SIGBUS)) {
    // Where an overflow happens to strike varies from run to run. The calls that repeat do not.
    stack.erase(stack.begin(), stack.begin() + maxStackDepth / 2);
    std::erase_if(stack, [](double offset) { return std::isnan(offset); });
    std::sort(stack.begin(), stack.end());
  }
  const std::vector<SourceLine> lines = sourceLinesOf(library, confinement, {stack}).front();
  const auto line = std::ranges::find_if(lines, [](const auto& each) { return each.number > 0; });
  return fmt::format("crashed{}: {}", line == lines.end() ? "" : " at " + line->text(),
                     causeOf(report[0], deepStack, output));
}

}  // namespace tumble
