#include "grader/classroom/grading/scoring.hpp"

#include <gmock/gmock.h>

#include "base/input/input_error.hpp"
#include "grader/engine/marks/result_json.hpp"

namespace tumble {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;

class Scoring : public ::testing::Test {
 protected:
  Scoring() {
    rubric.items = {{"base.a.a", 60}, {"spheres.a.a", 30}, {"boxes.a.a", 30}};
    for (const RubricItem& item : rubric.items) {
      found.checks.emplace_back().id = item.check;
      found.checks.back().status = CheckStatus::Passed;
    }
  }

  Result result() const { return scored(found, submission, rubric, course); }
  Override& decision() { return course.overrides["7"]; }

  Rubric rubric;
  Result found;
  Submission submission{{"7", "Student 7"}};
  Course course;
};

TEST_F(Scoring, ThePenaltyComesAfterTheCap) {
  EXPECT_EQ(result().score, 100);
  course.late = {.percentPerDay = 10, .maxPercent = 25};
  submission.timing.secondsLate = 90'000;
  EXPECT_EQ(result().score, 80);
  submission.timing.secondsLate = 900'000;
  EXPECT_EQ(result().score, 75);
  decision().daysLate = 0;
  EXPECT_EQ(result().score, 100);
}

TEST_F(Scoring, UnknownLatenessHoldsTheMarkOnlyIfItCouldCostPoints) {
  submission.timing.evidence = "Canvas marks it as late";
  EXPECT_FALSE(result().provisional);
  course.late.percentPerDay = 10;
  EXPECT_TRUE(result().provisional);
  decision().daysLate = 1;
  EXPECT_FALSE(result().provisional);
  EXPECT_EQ(result().score, 90);
}

TEST_F(Scoring, ABlockedCheckIsFlaggedUntilItIsDecided) {
  found.checks[0].status = CheckStatus::Blocked;
  EXPECT_EQ(result().score, 60);
  EXPECT_THAT(result().attention, ElementsAre(Field(&Flag::kind, "blocked")));
  decision().checks["base.a.a"] = 50;
  EXPECT_EQ(result().score, 100);
  EXPECT_EQ(result().parts.at(0).score, 50);
  EXPECT_TRUE(result().attention.empty());
}

TEST_F(Scoring, TheReportsMarkAddsToTheMaximumAndIsWaitedFor) {
  course.reportPoints = 10;
  EXPECT_TRUE(result().provisional);
  decision().report = 7.5;
  EXPECT_FALSE(result().provisional);
  EXPECT_EQ(result().score, 107.5);
  EXPECT_EQ(result().maxScore, 110);
}

TEST_F(Scoring, AScoreStaysInRange) {
  decision().adjustments = {{"bonus", 5}};
  EXPECT_EQ(result().score, 100);
  decision().adjustments = {{"penalty", -500}};
  EXPECT_EQ(result().score, 0);
}

TEST_F(Scoring, OnlyAPersonGivesAScoreToWhatWasNotMarked) {
  found.checks.clear();
  decision().adjustments = {{"bonus", 5}};
  for (const SubmissionStatus status :
       {SubmissionStatus::Unreadable, SubmissionStatus::GraderFault}) {
    found.status = status;
    decision().score.reset();
    EXPECT_EQ(result().score, std::nullopt);
    EXPECT_THAT(result().attention, ElementsAre(Field(&Flag::kind, statusName(status))));
    decision().score = 42;
    EXPECT_EQ(result().score, 42);
    EXPECT_EQ(result().status, SubmissionStatus::Graded);
  }
}

TEST_F(Scoring, AResultSurvivesItsJson) {
  found.clips = {{"stack", "videos/stack.mp4", "videos/stack.jpg", true, "NaN", "ab"}};
  found.provenance.seed = UINT64_MAX;
  found.checks[1].status = CheckStatus::Blocked;
  decision().adjustments = {{"no videos", -0.1}};
  const std::string json = toJson(result());
  EXPECT_EQ(toJson(resultFromJson(json, "")), json);
  EXPECT_THROW(resultFromJson(json.substr(0, json.size() / 2), ""), InputError);
  EXPECT_THROW(resultFromJson(R"({"schema": 2})", ""), InputError);
}

}  // namespace
}  // namespace tumble
