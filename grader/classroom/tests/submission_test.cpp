#include "grader/classroom/submissions/submission.hpp"

#include <gmock/gmock.h>

#include "base/input/input_error.hpp"
#include "grader/classroom/tests/samples.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

using Lines = std::vector<std::string>;

/// "id|name|file|file" for each submission.
Lines described(const Intake& intake) {
  Lines lines;
  for (const Submission& submission : intake.submissions) {
    lines.push_back(submission.student.id + "|" + submission.student.name);
    for (const Upload& upload : submission.uploads) lines.back() += "|" + upload.name;
  }
  return lines;
}

/// A download reads the same zipped, unzipped, and zipped again with its folder.
void expectDownload(const Lines& paths, const Lines& expected) {
  const ScratchFolder scratch;
  FileTree files;
  for (const std::string& path : paths) {
    files[path] = "x";
    writeFile(scratch.path() / "folder" / path, "x");
  }
  writeFile(scratch.path() / "plain.zip", samples::archiveOf(files));
  writeFile(scratch.path() / "again.zip", samples::archiveOf(samples::inFolder("hw 3/", files)));
  for (const char* input : {"plain.zip", "folder", "again.zip"}) {
    EXPECT_EQ(described(findSubmissions({scratch.path() / input})), expected) << input;
  }
}

TEST(Download, MoodleFoldersOldAndNew) {
  expectDownload({"Student 1_20_assignsubmission_file_/a.zip",
                  "Student 1_20_assignsubmission_onlinetext_/onlinetext.html",
                  "Étudiant 2_3_assignsubmission_file/sub/b_c.zip", "__MACOSX/._x"},
                 {"3|Étudiant 2|sub/b_c.zip", "20|Student 1|a.zip|onlinetext.html"});
}

TEST(Download, MoodleFlatAndBlind) {
  expectDownload({"Participant_7_assignsubmission_file_my_1_2_code.zip",
                  "Participant_7_assignsubmission_file_report.pdf",
                  "Participant_8_assignsubmission_file_shape.cpp"},
                 {"7|Participant|my_1_2_code.zip|report.pdf", "8|Participant|shape.cpp"});
}

TEST(Download, MoodleGroups) {
  expectDownload(
      {"Team A-Student 1_5_assignsubmission_file_/a.zip", "Team B_12_assignsubmission_file/a.zip",
       "Default group_assignsubmission_file/a.zip"},
      {"5|Team A-Student 1|a.zip", "12|Team B|a.zip", "Default group|Default group|a.zip"});
}

TEST(Download, Canvas) {
  expectDownload(
      {"student1_11_900_code_v2.zip", "student1_11_901_report.pdf", "student2_LATE_12_902_a.zip",
       "student3_13_text.html", "anon_aB3x9_903_a.zip", "LATE_anon_54321_904_a.zip"},
      {"11|student1|code_v2.zip|report.pdf", "12|student2|a.zip", "13|student3|text.html",
       "anon_54321|Anonymous 54321|a.zip", "anon_aB3x9|Anonymous aB3x9|a.zip"});
}

TEST(Inputs, AStudentsNumberedFilesAreNoCanvasDownload) {
  const ScratchFolder scratch;
  writeFile(scratch.path() / "s1.zip",
            samples::archiveOf({{"frame_1_2_a.png", ""}, {"shape.cpp", ""}}));
  EXPECT_EQ(described(findSubmissions({scratch.path() / "s1.zip"})), Lines{"s1|s1|s1.zip"});
}

TEST(Inputs, OneEntryWithMoodlesNameMakesNoDownload) {
  const ScratchFolder scratch;
  for (const char* entry :
       {"x_1_assignsubmission_file_/notes.txt", "x_1_assignsubmission_file_/a.cpp"}) {
    writeFile(scratch.path() / "s1.zip", samples::archiveOf({{entry, ""}, {"shape.cpp", ""}}));
    EXPECT_EQ(described(findSubmissions({scratch.path() / "s1.zip"})), Lines{"s1|s1|s1.zip"});
  }
}

TEST(Inputs, TheIdIsTheNameWithoutItsExtensionAndNeverOneOfOurFiles) {
  const ScratchFolder scratch;
  Lines inputs;
  for (const char* name : {"a.b.tar.gz", "grades.csv.zip", "_reference.zip", ".state.zip",
                           "Student 4_4_assignsubmission_file_/a.zip", "v1.2/a.cpp"}) {
    writeFile(scratch.path() / name, "x");
    inputs.push_back(scratch.path() / *fs::path(name).begin());
  }
  inputs.back() += "/";
  Lines ids;
  for (const Submission& one : findSubmissions(inputs).submissions) ids.push_back(one.student.id);
  EXPECT_EQ(ids, (Lines{"4", "_reference_", "a.b", "grades.csv_", "v1.2", "x.state"}));
}

TEST(Inputs, OneIdTwiceOrAMissingFileIsBadInput) {
  const ScratchFolder scratch;
  writeFile(scratch.path() / "s1.zip", "x");
  writeFile(scratch.path() / "S1.7z", "x");
  EXPECT_THROW(findSubmissions({scratch.path() / "s1.zip", scratch.path() / "S1.7z"}), InputError);
  EXPECT_THROW(findSubmissions({scratch.path() / "s2.zip"}), InputError);
}

}  // namespace
}  // namespace tumble
