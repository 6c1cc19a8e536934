// An assignment that lives outside Tumble, from `tumble new` to a mark.
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Authoring = ProgramTest;
using testing::HasSubstr;

TEST_F(Authoring, ANewAssignmentGradesAndFollowsItsEdits) {
  ASSERT_THAT(tumble({"new", "air-drag", "--out", "my work"}), endsWith(0, "export TUMBLE_PATH="));
  EXPECT_THAT(tumble({"check", "--assignment", "air-drag"}), endsWith(2, "set TUMBLE_PATH"));
  const auto own = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--assignment", "air-drag"});
    return tumble(words, {"TUMBLE_PATH=" + at("my work").string()});
  };
  const auto edit = [&](const std::string& file, const std::string& before,
                        const std::string& after) {
    std::string text = readFile(at(file));
    writeFile(at(file), text.replace(text.find(before), before.size(), after));
  };
  ASSERT_THAT(own({"check"}), endsWith(1, " 0 of 100"));
  EXPECT_THAT(own({"calibrate", "--seeds", "5"}), endsWith(0, ""));
  EXPECT_THAT(own({"simulate", "throw", "--solution", "reference", "--csv", "throw.csv"}),
              endsWith(0, ""));
  EXPECT_THAT(readFile(at("throw.csv")), HasSubstr("\n0,cork,-3,0.4,0.5,"));

  ASSERT_THAT(own({"starter", "--out", "kit"}), endsWith(0, ""));
  EXPECT_TRUE(exists(at("kit/grader/air-drag/checks/base_checks.cpp")));
  EXPECT_FALSE(exists(at("kit/grader/air-drag/hidden")) || exists(at("kit/grader/rigid-bodies")));
  EXPECT_THAT(own({"bundle", "prairielearn", "--out", "bundle"}), endsWith(0, ""));
  EXPECT_TRUE(exists(at("bundle/question/tests/private/tumble/grader/air-drag/hidden")));

  writeFile(at("kit/student/air-drag/step.cpp"),
            readFile(at("my work/reference/air-drag/step.cpp")));
  const std::vector<std::string> grade{"grade", "kit", "--out", "marks", "--no-videos"};
  EXPECT_THAT(own(grade), endsWith(0, ""));
  EXPECT_THAT(readFile(at("marks/grades.csv")), HasSubstr("kit,graded,30,"));

  // Its checks have no code for findings, and this one uses GoogleTest's own assertion.
  writeFile(at("slip/force.cpp"), readFile(at("my work/reference/air-drag/force.cpp")));
  edit("slip/force.cpp", "ball.mass * gravity", "gravity");
  edit("my work/grader/air-drag/checks/base_checks.cpp", "given(\"{}, in gravity",
       "EXPECT_NEAR(solution.forceOn(ball, gravity).y(), ball.mass * gravity.y(), 1e-3); "
       "given(\"{}, in gravity");
  EXPECT_THAT(own({"check", "--solution", "slip"}),
              endsWith(1, "got `gravity` divided by `ball.mass`"));

  const std::string hidden = "my work/grader/air-drag/hidden/hidden_checks.cpp";
  edit(hidden, "setZero();", "setZero()");
  EXPECT_THAT(own(grade), endsWith(2, "hidden_checks.cpp:11"));
  edit(hidden, "setZero()", "setZero(); return;");
  EXPECT_THAT(own(grade), endsWith(3, "asserted nothing"));
  edit(hidden, "return;", "REQUIRE(holds(true, \"\")); return;");
  EXPECT_THAT(own(grade), endsWith(0, ""));
  EXPECT_THAT(readFile(at("marks/grades.csv")), HasSubstr("kit,graded,45,"));
}

TEST_F(Authoring, ANameOrAFolderThatIsTakenIsRefused) {
  EXPECT_THAT(tumble({"new", "physics"}), endsWith(2, "taken"));
  EXPECT_THAT(tumble({"new", "../Up"}), endsWith(2, "small letter"));
  writeFile(at("springs/notes.txt"), "mine");
  EXPECT_THAT(tumble({"new", "springs"}), endsWith(2, "there already"));
  EXPECT_FALSE(exists(at("springs/base")));
}

}  // namespace
}  // namespace tumble
