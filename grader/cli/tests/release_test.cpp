// What users stored with an earlier release still works, unchanged.
#include "grader/engine/marks/result_json.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class FirstRelease : public ProgramTest {
 protected:
  FirstRelease() {
    fs::copy(sourceFolder() / "grader/cli/tests/version-1", at(""), fs::copy_options::recursive);
  }

  Result resultIn(const std::string& file) const {
    return resultFromJson(readFile(at(file)), file);
  }

  void unpack(const std::string& assignment) const {
    ASSERT_EQ(shell({"tar", "xf", assignment + ".tar.xz"}).exitCode, 0);
  }

  Finished withOwn(const std::string& assignment, Words words) const {
    words.insert(words.end(), {"--assignment", assignment});
    return tumble(words, {"TUMBLE_PATH=" + at(assignment).string()});
  }
};

TEST_F(FirstRelease, ItsCourseGivesItsZipTheMarksOfItsResult) {
  ASSERT_THAT(
      tumble({"grade", "hand-in.zip", "--course", "course", "--out", "marks", "--no-videos"}),
      endsWith(0, "57 of 100"));
  const Result then = resultIn("result.json");
  const Result now = resultIn("marks/hand-in/result.json");
  EXPECT_EQ(then.score, 57);
  EXPECT_EQ(now.passedChecks(), then.passedChecks());
  EXPECT_THAT(tumble({"convert", "junit", "result.json"}), endsWith(0, "box with half sizes"));
}

TEST_F(FirstRelease, ASceneOfEachAssignmentRuns) {
  for (const std::string name : {"rigid-bodies", "particles", "ragdoll", "ik"}) {
    EXPECT_THAT(tumble({"simulate", "scenes/" + name + ".toml", "--solution", "reference",
                        "--every", "100", "--csv", name + ".csv"}),
                endsWith(0, ""));
    EXPECT_GT(split(readFile(at(name + ".csv")), '\n').size(), 4U) << name;
  }
}

TEST_F(FirstRelease, ItsNewAssignmentGrades) {
  unpack("springs");
  EXPECT_THAT(withOwn("springs", {"check"}), endsWith(1, " 0 of 100"));
  EXPECT_THAT(withOwn("springs", {"calibrate"}), endsWith(0, ""));
  EXPECT_THAT(
      withOwn("springs", {"simulate", "throw", "--solution", "reference", "--csv", "a.csv"}),
      endsWith(0, ""));
  EXPECT_THAT(withOwn("springs", {"starter", "--out", "kit"}), endsWith(0, ""));
  EXPECT_TRUE(exists(at("kit/cmake/forwarding/grader/marking/scene_check.hpp")));
}

TEST_F(FirstRelease, ItsRenamedAssignmentGrades) {
  unpack("mechanics");
  EXPECT_THAT(withOwn("mechanics", {"check", "--solution", "reference"}),
              endsWith(0, "100 of 100"));
  EXPECT_THAT(withOwn("mechanics", {"check"}), endsWith(1, " 0 of 100"));
  EXPECT_THAT(
      withOwn("mechanics", {"simulate", "racket-x", "--solution", "reference", "--csv", "a.csv"}),
      endsWith(0, ""));
}

}  // namespace
}  // namespace tumble
