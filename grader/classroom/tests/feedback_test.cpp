// What the pages and the platforms' texts say of results that are made by hand.
#include <gmock/gmock.h>

#include "grader/classroom/platforms/hosted_results.hpp"
#include "grader/classroom/reports/class_page.hpp"
#include "grader/classroom/reports/student_page.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

using testing::HasSubstr;
using testing::Not;

CheckResult lostCheck(const std::string& id, CheckStatus status, double points,
                      const std::string& message = "") {
  return {.id = id,
          .task = id.substr(0, id.rfind('.')),
          .status = status,
          .maxScore = points,
          .message = message};
}

CheckResult checkWithFinding(const std::string& id, const std::string& finding,
                             const std::string& message = "") {
  CheckResult check = lostCheck(id, CheckStatus::Failed, 3, message);
  check.findings = {finding, "Another fact."};
  check.hint = "A guess.";
  return check;
}

CheckResult uncompiledCheck(const std::string& id, double points) {
  CheckResult check = lostCheck(id, CheckStatus::NotAttempted, points);
  check.uncompiled = true;
  return check;
}

Result resultWith(const std::vector<CheckResult>& checks, double cap = 100) {
  Result result;
  result.checks = checks;
  result.addUp(cap);
  return result;
}

/// Whether the text has all the pieces, in this order.
testing::AssertionResult hasInOrder(const std::string& text,
                                    const std::vector<std::string>& pieces) {
  std::size_t at = 0;
  for (const std::string& piece : pieces) {
    at = text.find(piece, at);
    if (at == std::string::npos)
      return testing::AssertionFailure() << "no '" << piece << "' in its place in\n" << text;
    at += piece.size();
  }
  return testing::AssertionSuccess();
}

class Feedback : public testing::Test {
 protected:
  std::string classPageOf(const std::vector<std::vector<CheckResult>>& students) const {
    const Result reference = resultWith({});
    ClassPage page(assignment, reference);
    for (const std::vector<CheckResult>& checks : students) page.add(resultWith(checks));
    return page.html({}, {});
  }

  Assignment assignment = Assignment::load(defaultAssignment);
};

TEST_F(Feedback, AReportOpensWithTheMarkTheCapAndTheBestFinding) {
  CheckResult base = lostCheck("base.points.all", CheckStatus::Passed, 60);
  CheckResult joints = lostCheck("joints.error.all", CheckStatus::Passed, 45);
  base.score = 60;
  joints.score = 45;
  const std::vector<CheckResult> checks{
      lostCheck("base.inertia.sphere", CheckStatus::Failed, 3),
      checkWithFinding("base.inertia.box", "`a<b` is <i>half</i> `"), base, joints};
  EXPECT_TRUE(hasInOrder(
      studentPage(resultWith(checks), assignment, {"h.html"}),
      {">100<small>", "60 + 45 = 105. The cap is 100, so 100 of those points count.",
       "Fix this first: Moments of inertia", "<code>a&lt;b</code> is &lt;i&gt;half&lt;/i&gt; `",
       "A guess.", "h.html#base.inertia\"", "What fell short", "Another fact.", "A guess."}));
  EXPECT_THAT(studentPage(resultWith(checks, 110), assignment), HasSubstr("every point counts"));
  EXPECT_THAT(studentPage(resultWith(checks, 111), assignment), Not(HasSubstr("The cap")));
}

TEST_F(Feedback, APlotThatPassedIsFoldedAway) {
  CheckResult check = lostCheck("base.demo.top", CheckStatus::Failed, 3);
  check.plots = {{"the right one", {{1, 1, 1, 1}}}, {"the wrong one", {{1, 3, 1, 1}}, true}};
  EXPECT_TRUE(hasInOrder(studentPage(resultWith({check}), assignment),
                         {"the wrong one", "<details><summary>Other quantities", "the right one"}));
}

TEST_F(Feedback, APageThatStandsAloneHoldsBothPictures) {
  const ScratchFolder folder;
  writeFile(folder.path() / "1/a.jpg", "own");
  writeFile(folder.path() / "model/a.jpg", "ref");
  Result result = resultWith({});
  result.clips = {{"stack", "a.mp4", "a.jpg", false, "", ""}};
  const std::string page =
      studentPage(result, assignment, {"", {"../model", result.clips}, folder.path() / "1"});
  EXPECT_TRUE(hasInOrder(
      page, {"<img src=\"data:image/jpeg;base64,b3du", "<img src=\"data:image/jpeg;base64,cmVm"}));
  EXPECT_THAT(page, Not(HasSubstr("<video")));
}

TEST_F(Feedback, EveryPlatformGivesFindingsBeforeTheHintAndSaysWhatDoesNotCompile) {
  const Result result = resultWith({checkWithFinding("base.inertia.box", "It is half."),
                                    uncompiledCheck("joints.error.gap", 2)});
  for (const auto& convert : {junitXml, gradescopeResults, prairieLearnResults, autolabResults}) {
    EXPECT_TRUE(hasInOrder(convert(result), {"found: It is half.", "found: Another fact.",
                                             "hint: A guess.", "does not compile"}));
    EXPECT_THAT(convert(result), Not(HasSubstr("attempted")));
  }
  EXPECT_THAT(studentPage(result, assignment), HasSubstr("<span class=\"tag\">does not compile"));
  EXPECT_THAT(studentPage(result, assignment), Not(HasSubstr("not attempted")));
}

TEST_F(Feedback, MistakesAreGroupedByFindingThenCauseThenNumbers) {
  const auto found = [](const std::string& message) {
    return checkWithFinding("base.inertia.box", "`x` is half.", message);
  };
  const auto caused = [](const std::string& message) {
    CheckResult check = lostCheck("base.inertia.box", CheckStatus::Failed, 1, message);
    check.cause = "quarter";
    check.hint = "Half sizes?";
    return check;
  };
  const std::vector<CheckResult> unlisted{
      lostCheck("base.points.a", CheckStatus::Failed, 2, "got <7>"),
      lostCheck("base.points.b", CheckStatus::Failed, 2, "got <8>")};
  const std::string page = classPageOf({{caused("1")},
                                        {caused("2")},
                                        unlisted,
                                        unlisted,
                                        unlisted,
                                        {found("3")},
                                        {found("4")},
                                        {found("5")},
                                        {found("6")}});
  EXPECT_TRUE(
      hasInOrder(page, {"4 students", "<code>x</code> is half.", "3 students", "got &lt;7&gt;",
                        "12 points lost", "2 students", "Half sizes?", "Tasks by points lost"}));
  EXPECT_THAT(page, Not(HasSubstr("got &lt;8&gt;")));
}

TEST_F(Feedback, OneSlipWithTwoFindingsIsListedOnce) {
  const std::vector<CheckResult> slip{checkWithFinding("base.inertia.box", "It is half.", "1"),
                                      checkWithFinding("base.inertia.sphere", "It is small.", "2")};
  const std::string page = classPageOf({slip, slip});
  EXPECT_THAT(page, HasSubstr("It is half."));
  EXPECT_THAT(page, Not(HasSubstr("It is small.")));
}

TEST_F(Feedback, TasksAreRankedByPointsLostWithEachWayApart) {
  const CheckResult small = lostCheck("base.inertia.box", CheckStatus::Failed, 1);
  const std::string page =
      classPageOf({{small, lostCheck("base.tensor.a", CheckStatus::Crashed, 2)},
                   {small, lostCheck("base.tensor.a", CheckStatus::Blocked, 3)},
                   {small, uncompiledCheck("base.tensor.a", 4)},
                   {small, lostCheck("joints.error.a", CheckStatus::NotAttempted, 20)}});
  EXPECT_TRUE(
      hasInOrder(page, {"Tasks by points lost", "base.tensor", ">9<", "failed: 2 (1 student)",
                        "waiting: 3 (1 student)", "does not compile: 4 (1 student)", "base.inertia",
                        "failed: 4 (4 students)"}));
  EXPECT_THAT(page, Not(HasSubstr("joints.error")));
}

}  // namespace
}  // namespace tumble
