// Each bundle runs in its platform's folder layout. This build stands in for the one that setup.sh
// makes, which takes minutes.
#include <nlohmann/json.hpp>

#include "grader/classroom/tests/grading_fixture.hpp"

namespace tumble {
namespace {

class Bundle : public Grading {
 protected:
  void make(const std::string& platform, const std::string& out) const {
    const Finished finished = tumble({"bundle", platform, "--course", "course", "--out", out});
    ASSERT_EQ(finished.exitCode, 0) << finished.output;
  }

  void pretendToBuild(const std::string& home) const {
    fs::create_directory_symlink(fs::path(TUMBLE_PROGRAM).parent_path().parent_path(),
                                 at(home) / "build");
  }

  nlohmann::json jsonIn(const std::string& path) const {
    return nlohmann::json::parse(readFile(at(path)));
  }
};

TEST_F(Bundle, Gradescope) {
  writeFile(at("course/rigid-bodies/overrides.toml"), "[student.1]\ncomment = 'private'");
  make("gradescope", "bundle.zip");
  fs::create_directory(at("autograder"));
  ASSERT_EQ(shell({"unzip", "-q", "bundle.zip", "-d", "autograder/source"}).exitCode, 0);
  EXPECT_FALSE(exists(at("autograder/source/course/rigid-bodies/overrides.toml")));
  EXPECT_EQ(fs::status(at("autograder/source/setup.sh")).permissions(), fs::perms(0755));
  fs::copy_file(at("autograder/source/run_autograder"), at("autograder/run_autograder"));
  pretendToBuild("autograder/source");

  put("autograder/submission", withMistake());
  const Finished finished = shell({at("autograder/run_autograder")});
  ASSERT_EQ(finished.exitCode, 0) << finished.output;
  const nlohmann::json results = jsonIn("autograder/results/results.json");
  EXPECT_EQ(results.at("score"), 7);
  EXPECT_THAT(results.dump(), HasSubstr("hint: yours is exactly a quarter"));
  EXPECT_EQ(results.at("tests").at(2).at("visibility"), "after_published");

  fs::remove_all(at("autograder/submission"));
  put("autograder/submission", {{"report.pdf", "%PDF"}});
  EXPECT_EQ(shell({at("autograder/run_autograder")}).exitCode, 0);
  EXPECT_FALSE(jsonIn("autograder/results/results.json").contains("score"));
}

TEST_F(Bundle, TheSourceInItConfigures) {
  make("autolab", "out");
  const Finished finished =
      shell({"cmake", "-S", "out/image/tumble", "-B", "build", "-DTUMBLE_GRAPHICS=OFF",
             "-DBUILD_TESTING=OFF", "-DCMAKE_PREFIX_PATH=" + at("out/image/libraries").string()});
  ASSERT_EQ(finished.exitCode, 0) << finished.output;
  EXPECT_THAT(readFile(at("build/compile_commands.json")), HasSubstr("out/image/libraries"));
}

TEST_F(Bundle, PrairieLearn) {
  make("prairielearn", "out");
  pretendToBuild("out/image");
  put("grade/student", {{"handin.zip", samples::archiveOf(withMistake())}});
  fs::rename(at("out/question/tests"), at("grade/tests"));
  const Words words{"env", "TUMBLE_HOME=" + at("out/image").string(), at("grade/tests/run.sh")};
  const Finished finished = shell(words);
  ASSERT_EQ(finished.exitCode, 0) << finished.output;
  EXPECT_EQ(jsonIn("grade/results/results.json").at("score"), 0.7);

  put("grade/student", {{"handin.zip", "junk"}});
  EXPECT_EQ(shell(words).exitCode, 0);
  EXPECT_EQ(jsonIn("grade/results/results.json").at("gradable"), false);
}

TEST_F(Bundle, Autolab) {
  make("autolab", "out");
  pretendToBuild("out/image");
  put("job", {{"Makefile", readFile(at("out/autograde-Makefile"))},
              {"autograde.tar", readFile(at("out/autograde.tar"))},
              {"handin.zip", samples::archiveOf(withMistake())}});
  const Finished finished = shell({"env", "TUMBLE_HOME=" + at("out/image").string(), "make",
                                   "--no-print-directory", "-C", "job"});
  ASSERT_EQ(finished.exitCode, 0) << finished.output;
  EXPECT_EQ(split(finished.output, '\n').back(), R"({"scores":{"Autograded":7.0}})");
}

TEST_F(Bundle, ARunThatRunsOutOfTimeEndsWithNoScore) {
  make("autolab", "out");
  pretendToBuild("out/image");
  ASSERT_EQ(shell({"tar", "xf", "out/autograde.tar"}).exitCode, 0);
  writeFile(at("handin.zip"), samples::archiveOf(reference));
  const Finished finished = shell({"env", "TUMBLE_HOME=" + at("out/image").string(), "bash",
                                   "mark.sh", "autolab", "handin.zip", "0"});
  EXPECT_THAT(finished, endsWith(0, "could not be marked within 0 s"));
  EXPECT_EQ(split(finished.output, '\n').back(), R"({"scores":{"Autograded":null}})");
}

TEST_F(Bundle, APublicImageHoldsNoSolutionHiddenCheckOrSeed) {
  make("prairielearn", "out");
  const Words secrets{trimmed(readFile(at("course/secret-seed"))), "sums.asDiagonal()) / 3",
                      "JointsSolve, Loop"};
  for (const std::string& secret : secrets) {
    EXPECT_THAT(shell({"grep", "-rlF", secret, "out/image"}), endsWith(1, ""));
    EXPECT_THAT(shell({"grep", "-rlF", secret, "out/question/tests"}), endsWith(0, ""));
  }
  EXPECT_FALSE(exists(at("out/image/tumble/grader/rigid-bodies/calibration")));
}

TEST_F(Grading, EachAttemptHasInputsOfItsOwnThatCanBeReplayed) {
  FileTree again = withMistake();
  again["shape.cpp"] += "// Once more.\n";
  put("first", withMistake());
  put("same", withMistake());
  put("second", again);
  grade({"first", "same", "second", "--per-attempt"});
  const auto failureOf = [&](const std::string& id) { return resultOf(id).checks.at(1).message; };
  EXPECT_EQ(failureOf("first"), failureOf("same"));
  EXPECT_NE(failureOf("first"), failureOf("second"));
  EXPECT_THAT(tumble({"check", "--course", "course", "--per-attempt", "--solution", "second"}),
              endsWith(1, split(failureOf("second"), '\n').at(0)));
}

TEST_F(Grading, JUnitCountsEachKindOfOutcome) {
  writeSmallClass();
  grade({"download.zip"});
  const std::string xml = tumble({"convert", "junit", "marks/1001/result.json"}).output;
  EXPECT_EQ(xml, readFile(at("marks/1001/junit.xml")));
  EXPECT_THAT(xml, HasSubstr(R"(<testsuite name="base" tests="2" failures="1" errors="0")"));
  EXPECT_THAT(readFile(at("marks/1002/junit.xml")), HasSubstr(R"(errors="1")"));
  EXPECT_EQ(tumble({"convert", "junit", "marks/grades.csv"}).exitCode, 2);
}

TEST_F(Grading, SimilarityLaysOutTheCodeForBothDetectors) {
  writeSmallClass();
  const Finished finished = tumble({"similarity", "download.zip", "--out", "out"});
  EXPECT_EQ(finished.exitCode, 0);
  EXPECT_THAT(finished.output, HasSubstr("1002 is left out"));
  EXPECT_EQ(readSourceTree(at("out/jplag/submissions/1001")), withMistake());
  EXPECT_THAT(readFile(at("out/jplag/template/shape.cpp")), HasSubstr("notAttempted"));
  EXPECT_THAT(readFile(at("out/dolos/template.cpp")), HasSubstr("notAttempted"));
  EXPECT_THAT(readFile(at("out/dolos/submissions/1001.cpp")), HasSubstr("/ 12;"));
  EXPECT_THAT(readFile(at("out/dolos/info.csv")), HasSubstr("submissions/1000.cpp,Student 0,1000"));
}

}  // namespace
}  // namespace tumble
