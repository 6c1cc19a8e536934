#include "grader/classroom/course/course.hpp"

#include <gmock/gmock.h>

#include "base/input/input_error.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

using ::testing::HasSubstr;

class CourseFolder : public ::testing::Test {
 protected:
  CourseFolder() { initCourse(scratch.path(), assignment); }

  Course open() const { return Course::open(scratch.path(), defaultAssignment); }

  std::string errorWith(const std::string& name, const std::string& text) {
    const std::string before = readFile(scratch.path() / name);
    writeFile(scratch.path() / name, text);
    std::string message;
    try {
      const Rubric rubric{.cap = 100, .items = {{"base.inertia.box", 3}}, .hash = ""};
      for (const auto& entry : open().overrides) requireWithinRubric(entry.second, rubric, 0);
    } catch (const InputError& error) {
      message = error.what();
    }
    writeFile(scratch.path() / name, before);
    return message;
  }

  ScratchFolder scratch;
  Assignment assignment = Assignment::load(defaultAssignment);
};

TEST_F(CourseFolder, TheSeedIsPrivateRandomAndNeverReplaced) {
  const std::uint64_t seed = open().seed;
  EXPECT_TRUE(open().seedIsSecret);
  EXPECT_EQ(fs::status(scratch.path() / "secret-seed").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_TRUE(initCourse(scratch.path(), assignment).empty());
  EXPECT_EQ(open().seed, seed);
  initCourse(scratch.path() / "other", assignment);
  EXPECT_NE(Course::open(scratch.path() / "other", defaultAssignment).seed, seed);
}

TEST_F(CourseFolder, TheExampleOverrideIsValid) {
  std::string text = readFile(scratch.path() / "rigid-bodies/overrides.toml");
  text.erase(0, text.find("\n# [student"));
  for (std::size_t at = 0; (at = text.find("\n# ")) != std::string::npos;) text.erase(at + 1, 2);
  writeFile(scratch.path() / "rigid-bodies/overrides.toml", text);
  const Override decision = open().overrides.at("4711");
  EXPECT_EQ(decision.score, 85);
  EXPECT_EQ(decision.checks.at("boxes.demo.bowling"), 2);
  EXPECT_EQ(decision.adjustments.at(0).points, -5);
}

TEST_F(CourseFolder, EachFaultNamesItsFileAndPlace) {
  const std::string settings = "rigid-bodies/settings.toml";
  const std::string overrides = "rigid-bodies/overrides.toml";
  EXPECT_THAT(errorWith("secret-seed", "-1"), HasSubstr("secret-seed:1: "));
  EXPECT_THAT(errorWith("course.toml", "schema = 2"), HasSubstr("course.toml:1: this version"));
  EXPECT_THAT(errorWith("course.toml", "schema = 1\n[limits]\nentrys = 1"), HasSubstr("'entries'"));
  EXPECT_THAT(errorWith(settings, "[late]\ndeadline = \"2026-02-30 10:00\""),
              HasSubstr("settings.toml:2: 'deadline'"));
  EXPECT_THAT(errorWith(settings, "[late]\npercent_per_day = 110"), HasSubstr(":2: "));
  EXPECT_THAT(errorWith(overrides, "[student.1]\nscor = 1"), HasSubstr(":2: unknown key"));
  EXPECT_THAT(errorWith(overrides, "[student.1]\nscore = 30"), HasSubstr("at most 3, not 30"));
  EXPECT_THAT(errorWith(overrides, "[student.1]\nreport = 1"), HasSubstr("report_points"));
  EXPECT_THAT(errorWith(overrides, "[student.1]\nchecks = { \"base.inertia.bx\" = 1 }"),
              HasSubstr("student 1: the rubric has no check"));
}

TEST(LatePolicy, EachDayThatHasBegunCounts) {
  const LatePolicy policy{.graceMinutes = 10};
  EXPECT_EQ(policy.daysLate({.secondsLate = 600}), 0);
  EXPECT_EQ(policy.daysLate({.secondsLate = 601}), 1);
  EXPECT_EQ(policy.daysLate({.secondsLate = 86'400 + 601}), 2);
  EXPECT_EQ(policy.daysLate({}), std::nullopt);
}

TEST(LatePolicy, OurDeadlineReplacesThePlatformsButNotAnExtension) {
  const LatePolicy policy{.deadline = readClockTime("2026-02-28 23:59")};
  EXPECT_EQ(policy.daysLate({readClockTime("2026-02-28 23:59"), 9999}), 0);
  EXPECT_EQ(policy.daysLate({readClockTime("2026-03-02 00:00"), 0}), 2);
  EXPECT_EQ(policy.daysLate({readClockTime("2026-03-02 00:00"), 0, true}), 0);
}

}  // namespace
}  // namespace tumble
