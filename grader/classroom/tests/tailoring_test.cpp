// A course makes an assignment its own, and only its folder is edited.
#include "grader/classroom/tests/grading_fixture.hpp"

namespace tumble {
namespace {

class Tailoring : public Grading {
 protected:
  void settings(const std::string& text) const {
    writeFile(at("course/rigid-bodies/settings.toml"), text);
  }
  Finished starter() const { return tumble({"starter", "--course", "course", "--out", "kit"}); }
};

std::string checkOfCube(const std::string& name) {
  return "#include \"grader/rigid-bodies/checks/fixture.hpp\"\nnamespace tumble::rigid {\n"
         "using BaseInertia = RigidCheck;\nTEST_F(BaseInertia, " +
         name +
         ") {\n"
         "  const double h = random.between(1, 2);\n"
         "  EXPECT_TRUE(closely(\"moment\", solution.moment(Shape::box({h, h, h}))(0, 0), 2 * h * "
         "h / 3));\n}\n}\n";
}

TEST_F(Tailoring, TheKitAndTheGraderFollowTheCourseFolder) {
  put("course", {{"course.toml", "schema = 1\nname = 'Physics <1>'"}});
  put("course/rigid-bodies",
      {{"checks/cube.cpp", checkOfCube("Cube")},
       {"hidden/secret.cpp", checkOfCube("Secret")},
       {"videos/spin.toml", readFile(sourceFolder() / "videos/rigid-bodies/racket-y.toml")},
       {"handout.md", "Work **alone**."},
       {"rubric.toml",
        "[hidden]\n'joints.filter.pairs' = 4\n'base.inertia.secret' = 1\n"
        "[visible]\n'base.inertia.sphere' = 3\n'base.inertia.cube' = 2\n"}});
  settings(
      "leave_out = ['joints']\nreport_points = 4\n[late]\ndeadline = 2026-03-01\npercent_per_day = "
      "5\n"
      "[[video]]\nscene = 'spin'\npart = 'base'\n");
  ASSERT_THAT(starter(), endsWith(0, "revision 1"));
  const std::string handout = readFile(at("kit/docs/handouts/rigid-bodies.md"));
  for (const char* words :
       {"# Physics <1>: Rigid bodies", "Sunday 2026-03-01 at 23:59", "loses 5%", "worth 4 points",
        "the video `spin`", "Work **alone**.", "`cube` 2", "## 5. Stable stacking"}) {
    EXPECT_THAT(handout, HasSubstr(words));
  }
  EXPECT_THAT(handout, Not(::testing::ContainsRegex("Spherical joints|`joints|pendulum")));
  for (const char* file :
       {"grader/course/rigid-bodies/checks/cube.cpp", "videos/rigid-bodies/spin.toml"}) {
    EXPECT_TRUE(exists(at("kit") / file)) << file;
  }
  for (const char* file :
       {"student/rigid-bodies/joint_error.cpp", "grader/course/rigid-bodies/hidden",
        "videos/rigid-bodies/pendulum.toml"}) {
    EXPECT_FALSE(exists(at("kit") / file)) << file;
  }

  put("kit/student/rigid-bodies", withMistake());
  put("kit", {{"racket-x.mp4", "x"}});
  EXPECT_THAT(grade({"kit"}), Not(HasSubstr("joints.")));
  const Result result = resultOf("kit");
  EXPECT_EQ(result.score, 3);
  EXPECT_EQ(result.maxScore, 10);
  EXPECT_EQ(result.kitRevision, 1U);
  EXPECT_THAT(join(result.notes, ""), Not(HasSubstr("were ignored")));
  EXPECT_THAT(readFile(at("marks/grades.csv")), Not(HasSubstr("joints")));
  EXPECT_THAT(readFile(at("marks/index.html")),
              ::testing::AllOf(HasSubstr("Physics &lt;1&gt;: Rigid"), HasSubstr("racket-z, spin")));
}

TEST_F(Tailoring, ExtensionsNeedNotMakeUpForTheBase) {
  const fs::path rubric = at("course/rigid-bodies/rubric.toml");
  writeFile(rubric, "cap = 8\n" + readFile(rubric));
  put("s1", withMistake());
  grade({"s1"});
  EXPECT_EQ(resultOf("s1").score, 3 + 4);
  settings("extensions_make_up = false");
  EXPECT_THAT(grade({"s1"}), HasSubstr("already done"));
  EXPECT_EQ(resultOf("s1").score, 3 + 2);
  EXPECT_THAT(tumble({"check", "--solution", "s1", "--course", "course"}), endsWith(1, "5 of 8"));
}

TEST_F(Tailoring, ACourseMayAskForNoReportAndNoVideo) {
  put("s1", reference);
  grade({"s1"});
  EXPECT_EQ(resultOf("s1").attention.size(), 2U);
  settings("ask_for_report = false\nask_for_videos = false");
  grade({"s1"});
  EXPECT_EQ(resultOf("s1").attention.size(), 0U);
  ASSERT_EQ(starter().exitCode, 0);
  EXPECT_THAT(readFile(at("kit/docs/handouts/rigid-bodies.md")),
              Not(::testing::ContainsRegex("PDF|report.pdf|Your videos \\|")));
}

TEST_F(Tailoring, ASlipInTheSettingsIsNamed) {
  for (const auto& [text, words] : FileTree{
           {"leave_out = ['joint']",
            ":1: rigid-bodies has no part 'joint'; the nearest is 'joints'"},
           {"leave_out = ['spheres']", "'boxes' builds on 'spheres'"},
           {"leave_out = ['base']", "everything builds on 'base'"},
           {"[[video]]\nscene = 'x'\npart = 'base'", "videos/x.toml (in [[video]])"},
           {"[late]\nleave_out = ['joints']", ":2: unknown key 'leave_out'; move it to the top"},
           {"[late]\ndeadline = 2026-03-01T23:59:00Z", "no time zone (in [late])"},
           {"[late]\ndeadline = 2026-03-01 23:59\n", "needs its seconds"}}) {
    settings(text);
    EXPECT_THAT(starter(), endsWith(2, words));
  }
  settings("");
  writeFile(at("course/rigid-bodies/overrides.toml"), "[student.'a b']\nchecks = 3");
  EXPECT_THAT(starter(), endsWith(2, "write [student.\"a b\".checks]"));
}

TEST_F(Tailoring, AShippedNameInThePathIsWarnedOf) {
  put("own", {{"grader/ik/assignment.toml", ""}});
  EXPECT_THAT(tumble({"init", "other"}, {"TUMBLE_PATH=own"}),
              endsWith(0, "own/grader/ik in TUMBLE_PATH is ignored"));
}

TEST_F(Tailoring, ACopyOfAnAssignmentWorksUnderItsOwnName) {
  ASSERT_THAT(tumble({"new", "arms", "--from", "ik"}), endsWith(0, "Wrote"));
  const Words path{"TUMBLE_PATH=arms"};
  EXPECT_THAT(tumble({"check", "--assignment", "arms", "--solution", "reference"}, path),
              endsWith(0, "100 of 100"));
  EXPECT_THAT(tumble({"simulate", "arms/videos/arms/wave.toml", "--solution", "reference", "--csv",
                      "a.csv"},
                     path),
              endsWith(0, ""));
  EXPECT_THAT(tumble({"starter", "--assignment", "arms", "--out", "kit"}, path), endsWith(0, ""));
  EXPECT_THAT(readFile(at("kit/docs/handouts/arms.md")), HasSubstr("](arms/chain.svg)"));
}

}  // namespace
}  // namespace tumble
