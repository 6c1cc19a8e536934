// A class from its download to its upload.
#include <fmt/format.h>

#include "base/input/csv_table.hpp"
#include "grader/classroom/tests/grading_fixture.hpp"

namespace tumble {
namespace {

void expectAsForetold(const samples::Sample& sample, const Result& result) {
  EXPECT_EQ(result.status, sample.status);
  EXPECT_THAT(toJson(result), HasSubstr(sample.mention));
  EXPECT_LT(toJson(result).size(), 30'000U);
  double score = 0;
  for (const CheckResult& check : result.checks) {
    const CheckStatus status = check.id == sample.check ? sample.checkStatus : CheckStatus::Passed;
    EXPECT_EQ(statusName(check.status), statusName(status)) << check.id << ": " << check.message;
    score += status == CheckStatus::Passed ? check.maxScore : 0;
  }
  const bool marked = sample.status == SubmissionStatus::Graded;
  EXPECT_EQ(result.score, marked ? std::optional(score) : std::nullopt);
}

TEST_F(Grading, WhateverArrivesGetsItsMarkAndGoesBackToMoodle) {
  std::vector<samples::Sample> all = samples::packings(reference);
  for (const samples::Sample& sample : samples::misbehaviours(reference)) all.push_back(sample);
  samples::writeMoodleDownload(all, at("download.zip"));
  writeFile(at("sheet.csv"), samples::moodleWorksheet(all.size() + 1));
  // More jobs than cores make a busy machine.
  EXPECT_THAT(grade({"download.zip", "--worksheet", "sheet.csv", "--jobs", "6"}),
              HasSubstr("scaled to it"));

  const std::vector<CsvRow> gradebook = readCsv(readFile(at("marks/grades.csv")), "");
  const std::vector<CsvRow> sheet = readCsv(readFile(at("marks/worksheet.csv")), "");
  const FileTree feedback = filesInArchive("marks/feedback.zip");
  for (std::size_t i = 0; i < all.size(); ++i) {
    SCOPED_TRACE(all[i].what);
    const Result result = resultOf(samples::participantId(i));
    expectAsForetold(all[i], result);
    EXPECT_EQ(gradebook.at(i + 1).cells.at(3), result.score ? showPoints(*result.score) : "");
    EXPECT_EQ(sheet.at(i + 1).cells.at(3), result.score ? showPoints(*result.score * 10) : "");
    EXPECT_EQ(feedback.contains(fmt::format("Student {}_{}_assignsubmission_file_/report.html", i,
                                            result.student.id)),
              result.score.has_value());
  }
  EXPECT_EQ(sheet.back().cells.at(3), "");
  EXPECT_EQ(readFile(at("marks/1000/submitted/report.pdf")), "%PDF-1.4");
  EXPECT_THAT(readFile(at("marks/1000/report.html")), HasSubstr("submitted/my%20film.mp4"));
  for (const auto& [path, page] : feedback) EXPECT_THAT(page, Not(HasSubstr("<script"))) << path;
}

TEST_F(Grading, TheSecretSeedIsInNoOutput) {
  writeSmallClass();
  const std::string seed = trimmed(readFile(at("course/secret-seed")));
  EXPECT_THAT(grade({"download.zip"}), Not(HasSubstr(seed)));
  for (const auto& entry : fs::recursive_directory_iterator(at("marks"))) {
    if (!entry.is_regular_file()) continue;
    EXPECT_FALSE(contains(readFile(entry), seed)) << entry;
  }
  for (const auto& [path, page] : filesInArchive("marks/feedback.zip")) {
    EXPECT_FALSE(contains(page, seed)) << path;
  }
  EXPECT_THAT(readFile(at("marks/1001/report.html")),
              HasSubstr("<code>tumble check --only base.inertia.box</code>"));
}

TEST_F(Grading, WithNoCourseItWarnsOfTheSeedAndStubsScoreZero) {
  const Finished finished =
      tumble({"grade", sourceFolder() / "student", "--out", "marks", "--no-videos"});
  EXPECT_EQ(finished.exitCode, 0);
  EXPECT_THAT(finished.output, HasSubstr("public default seed"));
  EXPECT_EQ(readFile(at("marks/grades.csv")),
            "id,name,status,score,base,spheres,boxes,joints,stacking\n"
            "student,student,graded,0,0,0,0,0,0\n");
}

TEST_F(Grading, LatenessComesFromTheWorksheet) {
  writeSmallClass();
  std::string sheet = samples::moodleWorksheet(3);
  sheet.insert(sheet.find("for grading") + 11, " - 1 day 2 hours late");
  put("",
      {{"sheet.csv", sheet}, {"course/rigid-bodies/settings.toml", "late.percent_per_day = 10"}});
  grade({"download.zip", "--worksheet", "sheet.csv"});
  EXPECT_EQ(resultOf("1000").score, 8);
  EXPECT_EQ(resultOf("1001").score, 7);
}

TEST_F(Grading, ACanvasDownloadGivesACanvasGradebook) {
  writeFile(at("course/rigid-bodies/settings.toml"),
            "canvas_column = 'Bodies, rigid (77)'\nlate.percent_per_day = 10");
  const std::string zip = samples::archiveOf(reference);
  writeFile(at("submissions.zip"), samples::archiveOf({{"student1_11_901_a.zip", zip},
                                                       {"student2_LATE_12_902_a.zip", zip},
                                                       {"student3_13_903_a.pdf", "%PDF"}}));
  grade({"submissions.zip"});
  EXPECT_EQ(readFile(at("marks/canvas.csv")),
            "Student,ID,Section,\"Bodies, rigid (77)\"\nstudent1,11,,10\n");
  EXPECT_TRUE(resultOf("12").provisional);
}

TEST_F(Grading, BadUsageIsRefusedBeforeAnythingIsOverwritten) {
  put("in/s1", reference);
  put("", {{"taken/s1/videos/mine.mp4", "mine"}, {"sheet.csv", samples::moodleWorksheet(1)}});
  for (const Words& words : std::vector<Words>{{"absent.zip"},
                                               {"in/s1", "in/s1"},
                                               {"in/s1", "--shard", "0/2"},
                                               {"in/s1", "--shard", "3/2"},
                                               {"in/s1", "--worksheet", "absent.csv"},
                                               {"in/s1", "--worksheet", "sheet.csv"},
                                               {"in/s1", "--out", "in"},
                                               {"in/s1", "--out", "in/s1/marks"},
                                               {"in/s1", "--out", "taken"},
                                               {"in/s1", "--out", "sheet.csv"}}) {
    EXPECT_EQ(shell(gradeWords(words)).exitCode, 2) << join(words, " ");
  }
  EXPECT_FALSE(exists(at("marks")));
  EXPECT_TRUE(exists(at("taken/s1/videos/mine.mp4")));
}

#if TUMBLE_GRAPHICS
TEST_F(Grading, OwnScenesAreFilmedWithTheirFilesAndNoOthers) {
  writeFile(at("course/rigid-bodies/rubric.toml"), "[visible]\n'joints.filter.pairs' = 4");
  writeFile(at("outside.obj"), "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3");
  put("s1", reference);
  put("s1",
      {{"scenes/project.toml", "duration = 0.1\nscript = 'project.lua'"},
       {"scenes/project.lua", "add_mesh{ file = 'ramp.obj' }\nadd_body{ name = 'a', sphere = 1 }"},
       {"scenes/ramp.obj", readFile(at("outside.obj"))},
       {"scenes/nosy.toml", "[[mesh]]\nfile = '" + at("outside.obj").string() + "'"}});
  ASSERT_EQ(tumble({"grade", "s1", "--course", "course", "--out", "marks"}).exitCode, 0);
  const Result result = resultOf("s1");
  ASSERT_EQ(result.videos, (Words{"videos/pendulum.mp4", "videos/own-project.mp4"}));
  EXPECT_EQ(result.clips[1].failure, "");
  EXPECT_THAT(join(result.notes, "\n"), HasSubstr("outside.obj is not in the submission"));
}

TEST_F(Grading, OwnScenesAreFilmedAndOneThatBreaksIsKept) {
  // The filter has the one short required video.
  writeFile(at("course/rigid-bodies/rubric.toml"), "[visible]\n'joints.filter.pairs' = 4");
  const std::string ball = "\n[[body]]\nname = 'a'\nsphere = 1\n";
  put("s1", reference);
  put("s1", {{"scenes/my drop.toml", "duration = 0.1" + ball},
             {"scenes/blast.toml", "duration = 1" + ball + "force = [1e308, 0, 0]\nmass = 1e-300"},
             {"scenes/long.toml", "duration = 999" + ball},
             {"scenes/typo.toml", "durration = 1" + ball}});
  const Words words{"grade", "s1", "--course", "course", "--out", "marks"};
  ASSERT_EQ(tumble(words).exitCode, 0);
  const Result result = resultOf("s1");
  EXPECT_EQ(result.videos,
            (Words{"videos/pendulum.mp4", "videos/own-blast.mp4", "videos/own-my drop.mp4"}));
  for (const Clip& clip : result.clips) {
    EXPECT_GT(file_size(at("marks/s1") / clip.file), 1000U);
    EXPECT_GT(file_size(at("marks/s1") / clip.poster), 1000U);
    EXPECT_EQ(clip.failure.empty(), clip.scene != "own-blast");
  }
  EXPECT_THAT(join(result.notes, "\n"), HasSubstr("long.toml:1: its video may last at most 60 s"));
  EXPECT_THAT(join(result.notes, "\n"), HasSubstr("typo.toml:1: unknown key"));

  const auto filmedAt = last_write_time(at("marks/s1/videos/own-blast.mp4"));
  fs::remove(at("marks/s1/videos/own-my drop.mp4"));
  ASSERT_EQ(tumble(words).exitCode, 0);
  EXPECT_TRUE(exists(at("marks/s1/videos/own-my drop.mp4")));
  EXPECT_EQ(last_write_time(at("marks/s1/videos/own-blast.mp4")), filmedAt);

  put("s1", withMistake());
  grade({"s1"});
  EXPECT_TRUE(fs::is_empty(at("marks/s1/videos")));
}
#endif

}  // namespace
}  // namespace tumble
