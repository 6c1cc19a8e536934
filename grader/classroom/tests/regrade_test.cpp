// Nothing is lost, and nothing is done twice.
#include <unistd.h>

#include <array>

#include "grader/classroom/tests/grading_fixture.hpp"

namespace tumble {
namespace {

TEST_F(Grading, OnlyWhatHasChangedIsDoneAgain) {
  put("s1", reference);
  put("s2", withMistake());
  grade({"s1", "s2"});
  EXPECT_THAT(grade({"s1", "s2"}), HasSubstr("2 of 2 submissions are already done"));

  put("s2", reference);
  fs::remove(at("marks/s1/result.json"));
  EXPECT_THAT(grade({"s1", "s2"}), HasSubstr("1 of 2 submissions are already done"));
  EXPECT_EQ(resultOf("s1").score, 10);
  EXPECT_EQ(resultOf("s2").score, 10);

  writeFile(at("course/secret-seed"), "5");
  EXPECT_THAT(grade({"s1", "s2"}), Not(HasSubstr("already done")));
  fs::resize_file(at("marks/.state/s1/record"), 300);
  EXPECT_THAT(grade({"s1", "s2"}), HasSubstr("1 of 2 submissions are already done"));
  EXPECT_THAT(grade({"s1"}), HasSubstr("not among these inputs (1): s2"));
}

TEST_F(Grading, NewPointsRunNoCodeAndOverridesSurvive) {
  writeSmallClass();
  writeFile(at("course/rigid-bodies/overrides.toml"),
            "[student.1001]\ncomment = 'So close.'\nchecks = { 'base.inertia.box' = 1 }\n"
            "[student.1002]\nscore = 5\n[student.9]\nscore = 1");
  EXPECT_THAT(grade({"download.zip"}), HasSubstr("student 9 is not among the submissions"));
  setRubric(13);
  EXPECT_THAT(grade({"download.zip"}), HasSubstr("3 of 3 submissions are already done"));
  EXPECT_EQ(resultOf("1000").score, 20);
  EXPECT_EQ(resultOf("1001").score, 8);
  EXPECT_EQ(resultOf("1001").comment, "So close.");
  EXPECT_EQ(resultOf("1002").score, 5);
}

TEST_F(Grading, EachScoreThatMovesIsListedOnceWithItsCause) {
  const auto changes = [&] {
    grade({"s1", "s2"});
    return split(readFile(at("marks/changes.csv")), '\n');
  };
  put("s1", reference);
  put("s2", withMistake());
  grade({"s1", "s2"});
  EXPECT_FALSE(exists(at("marks/changes.csv")));

  put("s2", reference);
  const std::string heading = "id,before,after,reason";
  // A shard leaves the listing to the run that gathers the class.
  grade({"s1", "s2", "--shard", "2/2"});
  EXPECT_EQ(
      changes(),
      (Words{heading,
             "s2,7,10,\"The student's code changed; base.inertia.box: 0 to 3, now passed\""}));
  EXPECT_EQ(changes(), Words{heading});

  setRubric(5);
  writeFile(at("course/rigid-bodies/overrides.toml"),
            "[student.s1]\nchecks = { 'base.inertia.sphere' = 0 }\n"
            "adjustments = [{ reason = \"No\\nvideos\", points = -1.5 }]");
  EXPECT_EQ(changes(),
            (Words{heading,
                   "s1,10,7.5,\"base.inertia.sphere: 3 to 0, by a decision; base.inertia.box: 3 "
                   "to 5, now worth 5; Now: No videos (-1.5)\"",
                   "s2,10,12,\"base.inertia.box: 3 to 5, now worth 5\""}));

  fs::remove_all(at("s2"));
  put("s2", {{"report.pdf", "%PDF"}});
  EXPECT_THAT(changes(), ::testing::Contains(::testing::StartsWith("s2,12,,\"Now unreadable: ")));
}

TEST_F(Grading, ARunKilledAtEachStageEndsWithTheSameFiles) {
  writeSmallClass();
  grade({"download.zip", "--out", "whole"});
  for (const char* moment : {"reference first", "[1/", "[1/"}) {
    Process process({gradeWords({"download.zip", "--jobs", "1"}), at("")});
    std::string output;
    std::array<char, 256> buffer{};
    for (ssize_t size = 1; size > 0 && !contains(output, moment);) {
      size = read(process.output(), buffer.data(), buffer.size());
      output.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    }
    process.end();
  }
  grade({"download.zip"});
  for (const char* file : {"grades.csv", "feedback.zip", "index.html", "1001/result.json"}) {
    EXPECT_TRUE(readFile(at("marks") / file) == readFile(at("whole") / file)) << file;
  }
}

TEST_F(Grading, ShardsShareTheWorkAndALastRunGathersIt) {
  writeSmallClass();
  grade({"download.zip", "--out", "whole"});
  Process first({gradeWords({"download.zip", "--shard", "1/2"}), at("")});
  grade({"download.zip", "--shard", "2/2"});
  EXPECT_EQ(first.wait().exitCode, 0);
  EXPECT_FALSE(exists(at("marks/grades.csv")));
  EXPECT_THAT(grade({"download.zip"}), HasSubstr("3 of 3 submissions are already done"));
  EXPECT_EQ(readFile(at("marks/grades.csv")), readFile(at("whole/grades.csv")));
}

TEST_F(Grading, AFullDiskIsAFaultOfTheGraderAndIsRetried) {
  put("s1", reference);
  put("s1", {{"film.mp4", std::string(3 << 20, 'x')}});
  put("s2", reference);
  grade({"s2"});
  // Past this limit a write fails, as it does on a full disk.
  Words words = gradeWords({"s1", "s2"});
  words.insert(words.begin(), {"bash", "-c", "trap '' XFSZ; ulimit -S -f 2048; exec \"$@\"", "-"});
  const Finished finished = shell(words);
  EXPECT_EQ(finished.exitCode, 3) << finished.output;
  EXPECT_THAT(readFile(at("marks/grades.csv")),
              HasSubstr("s1,s1,grader_fault,,,,,,\ns2,s2,graded,10"));
  grade({"s1", "s2"});
  EXPECT_EQ(resultOf("s1").score, 10);
}

TEST_F(Grading, NobodyIsMarkedOnAMachineThatCannotMarkTheReference) {
  put("s1", reference);
  Words words = gradeWords({"s1"});
  words.insert(words.begin(), {"env", "TUMBLE_CXX=no-such-compiler"});
  EXPECT_EQ(shell(words).exitCode, 3);

  // This one builds the headers and links, but calls every source file wrong.
  writeFile(
      at("broken-c++"),
      "#!/bin/sh\ncase \"$*\" in *c++-header*) for last; do :; done; : >\"$last\"; exit;; esac\n"
      "case \"$*\" in *' -c '*) echo 'error: broken'; exit 1;; esac\n"
      "exec c++ \"$@\"\n");
  fs::permissions(at("broken-c++"), fs::perms::owner_all);
  words[1] = "TUMBLE_CXX=" + at("broken-c++").string();
  words.insert(words.begin() + 1, "TUMBLE_CACHE=" + at("cache").string());
  const Finished finished = shell(words);
  EXPECT_EQ(finished.exitCode, 3) << finished.output;
  EXPECT_FALSE(exists(at("marks/s1")));
}

}  // namespace
}  // namespace tumble
