#include "grader/engine/worker/crash_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "grader/engine/worker/frame.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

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
  text = lastBetween(output, "Assertion ", " failed");
  if (contains(text, "size()") || contains(text, "rows()")) {
    return "an index is out of range (" + text + " does not hold)";
  }
  return text.empty() ? "it called abort" : "the assertion " + text + " failed";
}

std::string causeOf(double signal, bool deepStack, const std::string& output) {
  if (signal == SIGABRT) return causeOfAbort(output);
  if (signal == SIGSEGV && deepStack) return "the stack overflowed; is there endless recursion?";
  if (signal == SIGSEGV || signal == SIGBUS) return "it used memory that is not its own";
  if (signal == SIGFPE) return "an integer was divided by zero";
  if (signal == SIGILL || signal == SIGTRAP)
    return "a function may have ended without returning a value";
  return fmt::format("signal {}", signal);
}

}  // namespace

std::string describeCrash(const std::filesystem::path& library, Confinement confinement,
                          const std::vector<double>& report, const std::string& output) {
  if (report.empty()) return "crashed";
  const bool deepStack = report.size() > maxStackDepth;
  std::vector<double> stack(report.begin() + 1,
                            deepStack ? report.begin() + maxStackDepth : report.end());
  if (deepStack && report[0] == SIGSEGV) {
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
