#include "grader/cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "grader/engine/assignment/assignment.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

enum class Ink { Bold = 1, Faint = 2, Red = 31, Green = 32, Yellow = 33 };

std::string painted(const std::string& text, Ink ink) {
  return wantsColour() ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text) : text;
}

std::string indented(const std::string& text, const std::string& margin = "  ") {
  std::string lines;
  for (const std::string& line : split(text, '\n')) lines += margin + line + "\n";
  return lines;
}

std::string heading(const CheckResult& check) {
  std::string words = statusInWords(check);
  for (char& letter : words) letter = letter == ' ' ? ' ' : static_cast<char>(letter - 'a' + 'A');
  return words;
}

std::string failureBlock(const CheckResult& check) {
  std::string block = fmt::format("{} {} ({} of {})   {}\n{}", painted(heading(check), Ink::Red),
                                  painted(check.id, Ink::Bold), showPoints(check.score),
                                  showPoints(check.maxScore), check.place, indented(check.message));
  for (const std::string& line : adviceOn(check)) {
    const std::size_t label = line.find(' ') + 1;
    block += indented(painted(line.substr(0, label), Ink::Yellow) + line.substr(label));
  }
  if (!check.output.empty()) {
    block += "  it printed:\n" + indented(join(lastLines(check.output, 12), "\n"), "    | ");
  }
  if (!check.watch.empty()) block += indented(painted("watch: " + check.watch, Ink::Faint));
  return block + indented(painted("again: " + check.again, Ink::Faint)) + "\n";
}

std::string compileErrorBlock(const std::string& error) {
  return painted("DOES NOT COMPILE", Ink::Red) + ", so the file counts as its stub\n" +
         indented(error) + "\n";
}

std::string tally(const Result& result, const std::string& part) {
  if (!result.attempts(part))
    return result.hasUncompiled(part) ? "does not compile" : "not attempted";
  std::vector<std::string> counts;
  for (const std::string words : {"failed", "crashed", "timed out", "does not compile", "blocked",
                                  "not attempted", "grader fault"}) {
    const auto count = std::ranges::count_if(result.checks, [&](const auto& check) {
      return partOf(check.id) == part && statusInWords(check) == words;
    });
    const char* link = words == "does not compile" ? "in code that " : "";
    if (count > 0) counts.push_back(fmt::format("{} {}{}", count, link, words));
  }
  return join(counts, ", ");
}

std::string marks(const Result& result) {
  std::string table;
  for (const PartResult& part : result.parts) {
    const std::string line =
        fmt::format("{:<10}{:>4} of {:<4}  {}", part.id, showPoints(part.score),
                    showPoints(part.maxScore), tally(result, part.id));
    const bool begun = result.attempts(part.id) || result.hasUncompiled(part.id);
    const Ink ink = part.score == part.maxScore ? Ink::Green : begun ? Ink::Yellow : Ink::Faint;
    table += painted(trimmed(line), ink) + "\n";
  }
  const std::string score = result.score ? showPoints(*result.score) : "none";
  const std::string sum = fmt::format("score     {:>4} of {}", score, showPoints(result.maxScore));
  table += painted(sum, Ink::Bold) + (result.provisional ? "  provisional\n" : "\n");

  std::set<std::string> standIns;
  for (const CheckResult& check : result.checks)
    standIns.insert(check.standIns.begin(), check.standIns.end());
  if (!standIns.empty()) {
    table += fmt::format("Later tasks were marked with correct code in place of your {}.\n",
                         join({standIns.begin(), standIns.end()}, ", "));
  }
  for (const std::string& note : result.notes) table += note + "\n";
  return table;
}

bool needsFixing(const CheckResult& check) {
  return check.fellShort() || check.status == CheckStatus::GraderFault;
}

/// The earliest failure or, if there is none, the earliest stub of a part that is under way.
const CheckResult* nextToWorkOn(const Result& result) {
  const CheckResult* stub = nullptr;
  for (const CheckResult& check : result.checks) {
    if (needsFixing(check)) return &check;
    const bool begun = result.attempts(partOf(check.id));
    const bool underWay = begun || result.score < result.maxScore - result.unseenPoints;
    if (check.status != CheckStatus::NotAttempted || !underWay) continue;
    if (stub == nullptr || (begun && !result.attempts(partOf(stub->id)))) stub = &check;
  }
  return stub;
}

std::string nextLine(const CheckResult& check) {
  return fmt::format("Next: {} {}   {}\n", needsFixing(check) ? "fix" : "write", check.task,
                     check.place);
}

std::string blockedBlock(const Result& result) {
  const bool anyFailure = std::ranges::any_of(result.checks, needsFixing);
  std::string lines;
  std::set<std::string> unwritten;
  int waiting = 0;
  for (const CheckResult& check : result.checks) {
    if (check.status != CheckStatus::Blocked) continue;
    if (check.waiting) {
      unwritten.insert(check.blockedBy.begin(), check.blockedBy.end());
      ++waiting;
      continue;
    }
    // Beside the failure that blocks it, a blocked check's own evidence would only distract.
    lines += anyFailure ? fmt::format("{} {} by {}\n", painted("BLOCKED", Ink::Yellow), check.id,
                                      join(check.blockedBy, ", "))
                        : failureBlock(check);
  }
  if (waiting > 0) {
    lines += fmt::format("{} {} for {}.\n", waiting, waiting == 1 ? "check waits" : "checks wait",
                         join({unwritten.begin(), unwritten.end()}, ", "));
  }
  return lines.empty() || lines.ends_with("\n\n") ? lines : lines + "\n";
}

}  // namespace

bool wantsColour() {
  const char* off = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  if (terminal != nullptr && std::string_view(terminal) == "dumb") return false;
  return isatty(STDOUT_FILENO) != 0 && (off == nullptr || *off == 0);
}

std::string fullReport(const Result& result) {
  std::string report;
  for (const std::string& error : result.compileErrors) report += compileErrorBlock(error);
  for (const CheckResult& check : result.checks) {
    if (needsFixing(check)) report += failureBlock(check);
  }
  report += blockedBlock(result) + marks(result);
  if (!result.compileErrors.empty()) return report + "Next: fix the compile error at the top\n";
  const CheckResult* next = nextToWorkOn(result);
  return next != nullptr ? report + nextLine(*next) : report;
}

std::string nextStepReport(const Result& result) {
  if (!result.compileErrors.empty())
    return compileErrorBlock(result.compileErrors[0]) + marks(result);
  const CheckResult* next = nextToWorkOn(result);
  if (next == nullptr) return marks(result);
  return (needsFixing(*next) ? failureBlock(*next) : nextLine(*next) + "\n") + marks(result);
}

}  // namespace tumble
