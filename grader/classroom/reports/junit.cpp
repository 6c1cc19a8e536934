#include "grader/classroom/reports/junit.hpp"

#include "grader/classroom/reports/page.hpp"
#include "grader/engine/assignment/assignment.hpp"

namespace tumble {
namespace {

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
    const std::string hint = check.hint.empty() ? "" : "\nhint: " + check.hint;
    const std::string again = check.again.empty() ? "" : "\nagain: " + check.again;
    cases.push_back(PageFields{{"id", check.id},
                               {"task", check.task},
                               {"element", pageText(junitElement(check.status))},
                               {"status", inWords(statusName(check.status))},
                               {"text", pageText(check.message + (hint + again))}});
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

}  // namespace tumble
