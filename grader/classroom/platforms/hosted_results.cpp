#include "grader/classroom/platforms/hosted_results.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "grader/classroom/reports/page.hpp"
#include "grader/engine/assignment/assignment.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using HostedJson = nlohmann::ordered_json;

// With these, a result stays within PrairieLearn's 1 MiB whatever a solution prints.
constexpr std::size_t maxEvidenceBytes = 1500;
constexpr std::size_t maxSummaryBytes = 30'000;

std::string evidenceOf(const CheckResult& check) {
  if (check.status == CheckStatus::Passed) return {};
  std::string text = fmt::format("{} ({})\n{}", statusInWords(check), check.place,
                                 shortened(check.message, maxEvidenceBytes));
  for (const std::string& line : adviceOn(check)) text += "\n" + line;
  if (!check.output.empty()) text += "\nit printed:\n" + shortened(check.output, maxEvidenceBytes);
  return text + "\nagain: " + check.again;
}

std::string summaryOf(const Result& result) {
  std::vector<std::string> lines;
  if (!result.score) {
    lines.push_back("This submission was not marked: " + result.problem);
    lines.emplace_back(
        "That is not a mark of 0, whatever this page shows. Hand it in again, or tell your "
        "instructor.");
  }
  for (const std::string& error : result.compileErrors) {
    lines.push_back("This does not compile, so the file counts as its stub:\n" + error);
  }
  lines.insert(lines.end(), result.notes.begin(), result.notes.end());
  return shortened(join(lines, "\n"), maxSummaryBytes);
}

std::string dumped(const HostedJson& json) {
  return json.dump(-1, ' ', false, HostedJson::error_handler_t::replace) + "\n";
}

/// The element that a test case holds, if it did not pass.
std::string junitElement(CheckStatus status) {
  if (status == CheckStatus::Passed) return "";
  if (status == CheckStatus::NotAttempted) return "skipped";
  return status == CheckStatus::GraderFault ? "error" : "failure";
}

PageValue junitSuite(const std::string& name, const std::vector<CheckResult>& checks) {
  PageList cases;
  std::map<std::string, int> counts;
  for (const CheckResult& check : checks) {
    if (partOf(check.id) != name) continue;
    ++counts[junitElement(check.status)];
    std::string text = check.message;
    for (const std::string& line : adviceOn(check)) text += "\n" + line;
    if (!check.again.empty()) text += "\nagain: " + check.again;
    cases.push_back(PageFields{{"id", check.id},
                               {"task", check.task},
                               {"element", pageText(junitElement(check.status))},
                               {"status", statusInWords(check)},
                               {"text", pageText(text)}});
  }
  return PageFields{{"name", name},
                    {"tests", std::to_string(cases.size())},
                    {"failures", std::to_string(counts["failure"])},
                    {"errors", std::to_string(counts["error"])},
                    {"skipped", std::to_string(counts["skipped"])},
                    {"cases", cases}};
}

}  // namespace

std::string junitXml(const Result& result) {
  PageList suites;
  if (!result.score) {
    CheckResult whole;
    whole.id = "submission." + statusName(result.status);
    whole.task = "submission";
    whole.status = CheckStatus::GraderFault;
    whole.message = result.problem;
    suites.push_back(junitSuite(whole.task, {whole}));
  }
  for (const PartResult& part : result.parts) suites.push_back(junitSuite(part.id, result.checks));
  return fillTemplate("junit.xml",
                      PageFields{{"student", pageText(result.student.id)}, {"suites", suites}});
}

std::string gradescopeResults(const Result& result) {
  HostedJson json{{"output", summaryOf(result)}, {"output_format", "text"}};
  if (!result.score) return dumped(json);
  json["score"] = *result.score;
  json["tests"] = HostedJson::array();
  for (const CheckResult& check : result.checks) {
    json["tests"].push_back({{"name", check.id},
                             {"score", check.score},
                             {"max_score", check.maxScore},
                             {"status", check.status == CheckStatus::Passed ? "passed" : "failed"},
                             {"output", evidenceOf(check)},
                             {"output_format", "text"},
                             {"visibility", check.hidden ? "after_published" : "visible"}});
  }
  return dumped(json);
}

std::string prairieLearnResults(const Result& result) {
  HostedJson json{{"gradable", result.score.has_value()}, {"message", summaryOf(result)}};
  if (!result.score) return dumped(json);
  json["score"] = result.maxScore > 0 ? *result.score / result.maxScore : 0;
  json["tests"] = HostedJson::array();
  for (const CheckResult& check : result.checks) {
    json["tests"].push_back({{"name", check.id},
                             {"points", check.score},
                             {"max_points", check.maxScore},
                             {"output", check.hidden ? "" : evidenceOf(check)}});
  }
  return dumped(json);
}

std::string autolabResults(const Result& result) {
  std::string text = summaryOf(result) + "\n";
  for (const CheckResult& check : result.checks) {
    text += check.id + ": " + showPoints(check.score) + " of " + showPoints(check.maxScore) + "\n";
    if (!check.hidden && check.status != CheckStatus::Passed) text += evidenceOf(check) + "\n\n";
  }
  // The last line is always ours, so that nothing a student wrote can pass for a score.
  // Without such a line Autolab releases a 0, whatever its settings are. A null is no score.
  return text +
         dumped({{"scores", {{"Autograded", result.score ? HostedJson(*result.score) : nullptr}}}});
}

}  // namespace tumble
