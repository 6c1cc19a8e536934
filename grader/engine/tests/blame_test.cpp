#include "grader/engine/marks/blame.hpp"

#include <gmock/gmock.h>

namespace tumble {
namespace {

using testing::ElementsAre;

Attempt failure(const std::string& message, const std::string& cause = "") {
  Attempt attempt;
  attempt.status = CheckStatus::Failed;
  attempt.message = message;
  attempt.cause = cause;
  return attempt;
}

Attempt stubOf(const std::string& task) {
  Attempt attempt;
  attempt.status = CheckStatus::NotAttempted;
  attempt.stubs = {task};
  return attempt;
}

/// The verdict on `id`, which fails above a failing `upstream`, if a retry gives `second`.
CheckResult verdictOn(const std::string& id, const std::string& upstream,
                      const std::optional<Attempt>& second) {
  Retry retry;
  if (second) retry = [&](const std::string&, const std::vector<std::string>&) { return *second; };
  const std::map<std::string, Attempt> attempts{{upstream, failure("upstream")},
                                                {id, failure("first")}};
  return assignBlame(Assignment::load(defaultAssignment), attempts, retry, 1).at(id);
}

TEST(Blame, ACheckThatPassesWithStandInsKeepsItsPoints) {
  const CheckResult check = verdictOn("boxes.plane.flat", "base.points.to-world", Attempt{});
  EXPECT_EQ(check.status, CheckStatus::Passed);
  EXPECT_THAT(check.standIns, ElementsAre("base.points"));
}

TEST(Blame, SoDoesADemonstrationOfAnotherPart) {
  EXPECT_EQ(verdictOn("boxes.demo.bowling", "base.points.to-world", Attempt{}).status,
            CheckStatus::Passed);
}

TEST(Blame, ASecondMistakeIsStillCharged) {
  EXPECT_EQ(verdictOn("boxes.plane.flat", "base.points.to-world", failure("first")).status,
            CheckStatus::Failed);
  EXPECT_EQ(
      verdictOn("boxes.plane.flat", "base.points.to-world", failure("other", "averaged")).cause,
      "averaged");
  EXPECT_EQ(verdictOn("boxes.plane.flat", "boxes.collide.landing", Attempt{}).status,
            CheckStatus::Failed);
}

TEST(Blame, WhatCannotBeJudgedNamesTheTaskThatBlocksIt) {
  const std::vector<CheckResult> checks{
      verdictOn("boxes.plane.flat", "base.points.to-world", std::nullopt),  // no reference

      verdictOn("base.demo.spin", "base.points.to-world", Attempt{})};  // its own part's
  for (const CheckResult& check : checks) {
    EXPECT_EQ(check.status, CheckStatus::Blocked);
    EXPECT_THAT(check.blockedBy, ElementsAre("base.points"));
  }
}

TEST(Blame, NoTaskIsBlamedIfStandingInForItDoesNotCure) {
  for (const char* id : {"boxes.plane.flat", "base.demo.spin"}) {
    const CheckResult check = verdictOn(id, "base.points.to-world", failure("its own"));
    EXPECT_EQ(check.status, CheckStatus::Failed);
    EXPECT_EQ(check.message, "its own");
    EXPECT_THAT(check.blockedBy, ElementsAre());
  }
}

TEST(Blame, OfTwoFaultyTasksOnlyTheOneThatCuresIsBlamed) {
  const Retry retry = [](const std::string& id, const std::vector<std::string>& files) {
    const bool cures = id == "base.demo.spin" && std::ranges::count(files, "tensor.cpp") > 0;
    return cures ? Attempt{} : failure("wrong");
  };
  const auto verdicts = assignBlame(Assignment::load(defaultAssignment),
                                    {{"base.inertia.box", failure("wrong")},
                                     {"base.tensor.world", failure("wrong")},
                                     {"base.demo.spin", failure("wrong")}},
                                    retry, 1);
  EXPECT_THAT(verdicts.at("base.demo.spin").blockedBy, ElementsAre("base.tensor"));
}

TEST(Blame, NothingStandsInForACheckOwnFile) {
  EXPECT_EQ(verdictOn("spheres.friction.slide", "spheres.bounce.speed", Attempt{}).status,
            CheckStatus::Blocked);
}

TEST(Blame, AStubBlocksOnlyInAPartThatIsUnderWay) {
  const auto verdicts = assignBlame(Assignment::load(defaultAssignment),
                                    {{"base.inertia.box", Attempt{}},
                                     {"base.points.to-world", stubOf("base.points")},
                                     {"base.demo.spin", stubOf("base.velocity")},
                                     {"joints.demo.pendulum", stubOf("base.velocity")}},
                                    {}, 1);
  EXPECT_EQ(verdicts.at("base.points.to-world").status, CheckStatus::NotAttempted);
  EXPECT_THAT(verdicts.at("base.demo.spin").blockedBy, ElementsAre("base.velocity"));
  EXPECT_EQ(verdicts.at("joints.demo.pendulum").status, CheckStatus::NotAttempted);
}

}  // namespace
}  // namespace tumble
