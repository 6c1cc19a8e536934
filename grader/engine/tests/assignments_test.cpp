// What must hold for each of the assignments particles, ragdoll and ik.
#include <algorithm>

#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/marks/marker.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using ::testing::HasSubstr;

class EachAssignment : public ProgramTest, public ::testing::WithParamInterface<std::string> {
 protected:
  Finished command(std::vector<std::string> words) const {
    words.insert(words.end(), {"--assignment", GetParam()});
    return tumble(words);
  }

  Result markOf(const Solution& solution) const {
    Progress quiet(false);
    return marker.mark(solution, marker.builder().build(solution, 1, quiet), {.seed = 7}, quiet);
  }

  Solution solutionIn(const std::string& folder) const {
    return readSolution(sourceFolder() / folder, marker.assignment());
  }

  const Marker marker{GetParam(), {}, Profile::Check};
  const std::string reference = sourceFolder() / "reference";
};

TEST_P(EachAssignment, TheReferenceGetsEveryPointOfAHundred) {
  const Result result = markOf(solutionIn("reference"));
  double points = 0;
  for (const CheckResult& check : result.checks) points += check.maxScore;
  EXPECT_EQ(points, 100);
  EXPECT_EQ(result.score, 100);
  EXPECT_EQ(result.checks.size(), checkIds(GetParam()).size()) << "a check is not in the rubric";
}

TEST_P(EachAssignment, StubsAndAbsentHooksAreNotAttempted) {
  for (const Solution& solution : {solutionIn("student"), Solution{}}) {
    const Result result = markOf(solution);
    EXPECT_THAT(result.compileErrors, ::testing::IsEmpty());
    for (const CheckResult& check : result.checks) {
      EXPECT_EQ(check.status, CheckStatus::NotAttempted) << check.id;
    }
  }
}

TEST_P(EachAssignment, HooksThatDoNothingEarnNothing) {
  std::string source;
  std::string type;
  for (const std::string& line : split(readFile(loadAssignmentCode(GetParam()).fallbacks), '\n')) {
    if (!line.starts_with(' ')) type = line.substr(0, line.find(' '));
    const std::string nothing = type == "void"   ? ""
                                : type == "Vec3" ? "return Vec3::Zero();"
                                : type == "Quat" ? "return Quat::Identity();"
                                                 : "return {};";
    source += (contains(line, "notAttempted") ? nothing : line) + "\n";
  }
  const Result result = markOf({{{"hollow.cpp", source}}, {}, {}});
  ASSERT_THAT(result.compileErrors, ::testing::IsEmpty());
  for (const CheckResult& check : result.checks) {
    EXPECT_TRUE(check.fellShort() || check.status == CheckStatus::Blocked) << check.id;
  }
}

// `tumble calibrate --assignment NAME` marks the whole set.
TEST_P(EachAssignment, ValidSolutionsGetFullMarksAndASampleOfMistakesIsCaught) {
  const Finished finished = command({"calibrate", "--sample", "8", "--seeds", "3", "--jobs", "1"});
  EXPECT_THAT(finished, endsWith(0, "in their own task                   8 of 8 "));
  EXPECT_THAT(finished.output,
              ::testing::ContainsRegex("over all seeds +[1-9][0-9]+ of [0-9]+ .100"));
  EXPECT_THAT(finished.output, ::testing::Not(HasSubstr(" is called ")));
}

TEST_P(EachAssignment, ItsKitHoldsNoOtherAssignmentAndNoOtherKitHoldsIt) {
  ASSERT_THAT(command({"starter", "--out", "own"}), endsWith(0, "Wrote a kit"));
  ASSERT_THAT(tumble({"starter", "--out", "rigid"}), endsWith(0, "Wrote a kit"));
  for (const auto& [kit, owner] : {std::pair{"own", GetParam()}, {"rigid", "rigid-bodies"}}) {
    std::vector<std::string> barred = Assignment::names();
    std::erase(barred, owner);
    barred.insert(barred.end(), {"reference", "hidden", "calibration"});
    for (const auto& entry : fs::recursive_directory_iterator(at(kit))) {
      const std::string path = entry.path().lexically_relative(at(kit));
      for (const std::string& name : barred) {
        EXPECT_FALSE(contains("/" + path + "/", "/" + name + "/") ||
                     contains(path, "handouts/" + name + "."))
            << path;
      }
      if (!entry.is_regular_file() || !isSolutionFile(path)) continue;
      for (const std::string& line : split(readFile(entry.path()), '\n')) {
        if (!line.starts_with("#include \"") || contains(line, "\"generated/")) continue;
        EXPECT_TRUE(exists(at(kit) / split(line, '"').at(1))) << path << ": " << line;
      }
    }
  }
}

TEST_P(EachAssignment, TheHandoutsNumbersAreTheRubricsAndItsFiguresExist) {
  ASSERT_EQ(command({"starter", "--out", "kit"}).exitCode, 0);
  const std::string page = "docs/handouts/" + GetParam() + ".md";
  const std::string filled = readFile(at("kit") / page);
  for (std::string line : split(readFile(sourceFolder() / page), '\n')) {
    for (std::size_t tag = 0; (tag = line.find("<!--")) != std::string::npos;) {
      line.erase(tag, line.find("-->") + 3 - tag);
    }
    EXPECT_TRUE(line.starts_with("###") || contains(filled, line)) << line;
    if (!line.starts_with("![")) continue;
    const std::string figure = split(line.substr(line.rfind('(') + 1), ')').front();
    EXPECT_TRUE(exists(at("kit/docs/handouts") / figure)) << figure;
  }
}

TEST_P(EachAssignment, AHandInIsPackedAndGraded) {
  writeFile(at("report.pdf"), "%PDF-1.4\n");
  for (const RequiredVideo& video : marker.assignment().videos) {
    writeFile(at("videos") / (video.scene + ".mp4"), "a video");
  }
  ASSERT_THAT(command({"pack", "--solution", reference, "--report", "report.pdf", "--videos",
                       "videos", "--out", "ada.zip"}),
              endsWith(0, "ada.zip"));
  ASSERT_THAT(command({"grade", "ada.zip", "--out", "marks", "--no-videos"}), endsWith(0, ""));
  EXPECT_THAT(readFile(at("marks/grades.csv")), HasSubstr(",graded,100,"));
}

TEST_P(EachAssignment, EveryVideosSceneRunsToItsEndWithTheColumnsOfRigidBodies) {
  for (const RequiredVideo& video : marker.assignment().videos) {
    EXPECT_THAT(command({"simulate", video.scene, "--solution", reference, "--csv", "out.csv",
                         "--every", "100000"}),
                endsWith(0, ""));
    EXPECT_THAT(readFile(at("out.csv")),
                ::testing::StartsWith("time,body,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz\n0,"));
  }
}

TEST_P(EachAssignment, AVideoIsRendered) {
  if (TUMBLE_GRAPHICS == 0) GTEST_SKIP() << "built without graphics";
  const std::string scene = marker.assignment().videos.front().scene;
  EXPECT_THAT(command({"render", scene, "--solution", reference, "--size", "160x90", "--fps", "1",
                       "--out", "."}),
              endsWith(0, scene + ".mp4"));
  EXPECT_GT(file_size(at(scene + ".mp4")), 1000);
}

INSTANTIATE_TEST_SUITE_P(Course, EachAssignment, ::testing::Values("particles", "ragdoll", "ik"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace tumble
