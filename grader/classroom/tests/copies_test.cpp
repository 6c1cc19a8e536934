// A hand-in with several copies of the work, in `grade` and in `check`.
#include "grader/classroom/tests/grading_fixture.hpp"

namespace tumble {
namespace {

using samples::archiveOf;

TEST_F(Grading, OfTwoHandInsTheLaterIsMarkedAndADifferenceHoldsTheScore) {
  put("better",
      {{"hand-in.zip", archiveOf(withMistake())}, {"hand-in_v2.zip", archiveOf(reference)}});
  put("worse",
      {{"hand-in.zip", archiveOf(reference)}, {"hand-in_v2.zip", archiveOf(withMistake())}});
  put("loose",
      {{"hand-in.zip", archiveOf(withMistake())}, {"shape.cpp", reference.at("shape.cpp")}});
  FileTree commented = reference;
  commented["shape.cpp"] += "// done\n";
  put("alike", {{"a.zip", archiveOf(reference)}, {"b.tar-1.gz", archiveOf(commented, ".tar.gz")}});
  const Words students{"better", "worse", "loose", "alike"};
  grade(students);
  for (const std::string& id : students) {
    const Result result = resultOf(id);
    EXPECT_EQ(result.score, id == "worse" ? 7 : 10) << id;
    EXPECT_EQ(result.provisional, id != "alike") << id;
    EXPECT_THAT(join(result.notes, "\n"), HasSubstr("Of several copies")) << id;
  }
  EXPECT_THAT(readFile(at("marks/worse/report.html")),
              testing::ContainsRegex("scores 7.*hand-in.zip.*scores 10"));

  writeFile(at("course/rigid-bodies/overrides.toml"),
            "[student.worse]\nreading = 2\n[student.better]\nreading = 1");
  grade(students);
  for (const char* id : {"better", "worse"}) {
    EXPECT_EQ(resultOf(id).score, 10) << id;
    EXPECT_FALSE(resultOf(id).provisional) << id;
  }
}

TEST_F(Grading, CheckReadsAnArchiveAsGradeDoes) {
  FileTree files = samples::inFolder("final/", withMistake());
  files["final/shape - Copy.cpp"] = reference.at("shape.cpp");
  files.merge(samples::inFolder("student/rigid-bodies/",
                                readSourceTree(sourceFolder() / "student/rigid-bodies")));
  for (const char* run : {"first", "with the code unchanged"}) {
    writeFile(at("s1.zip"), archiveOf(files));
    grade({"s1.zip"});
    EXPECT_THAT(join(resultOf("s1").notes, "\n"), HasSubstr("shape - Copy.cpp was left out"))
        << run;
  }
  tumble({"check", "--solution", "s1.zip", "--course", "course", "--json", "alone.json"});
  const Result alone = resultFromJson(readFile(at("alone.json")), "alone.json");
  EXPECT_EQ(alone.provenance.submissionHash, resultOf("s1").provenance.submissionHash);
  EXPECT_EQ(alone.score, 7);
  EXPECT_TRUE(alone.provisional && resultOf("s1").provisional);
}

TEST_F(Grading, CheckFollowsNoLinkInSomeoneElsesCode) {
  put("s1", reference);
  fs::rename(at("s1/shape.cpp"), at("elsewhere.cpp"));
  fs::create_symlink("../elsewhere.cpp", at("s1/shape.cpp"));
  EXPECT_THAT(tumble({"check", "--solution", "s1", "--course", "course"}).output,
              HasSubstr("links are not followed"));
  EXPECT_EQ(tumble({"check", "--solution", "s1", "--only", "base.inertia"}).exitCode, 0);
}

TEST_F(Grading, ACheckThatTheRubricLacksIsNamedAndNotRun) {
  put("s1", reference);
  EXPECT_THAT(grade({"s1"}), testing::ContainsRegex("does not list them:.*base.points.to-world"));
  EXPECT_EQ(resultOf("s1").checks.size(), 3U);
}

}  // namespace
}  // namespace tumble
