#include "grader/cli/terminal.hpp"

#include <gmock/gmock.h>

namespace tumble {
namespace {

TEST(Terminal, GivesFindingsBeforeTheHintAndSaysWhatDoesNotCompile) {
  Result result;
  result.checks = {{.id = "base.a.x",
                    .task = "base.a",
                    .status = CheckStatus::Failed,
                    .hint = "A guess.",
                    .findings = {"A fact."}},
                   {.id = "base.b.x", .task = "base.b", .uncompiled = true},
                   {.id = "joints.a.x", .task = "joints.a", .maxScore = 2, .uncompiled = true}};
  result.addUp(100);
  const std::string report = fullReport(result);
  EXPECT_THAT(report, testing::ContainsRegex("found: .*A fact.\n.*hint: .*A guess."));
  EXPECT_THAT(report, testing::HasSubstr("1 failed, 1 in code that does not compile"));
  EXPECT_THAT(report, testing::ContainsRegex("joints +0 of 2 +does not compile"));
}

}  // namespace
}  // namespace tumble
