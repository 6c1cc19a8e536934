// Each platform, from a download in its documented form to what its importer takes.
#include "base/input/csv_table.hpp"
#include "grader/classroom/tests/grading_fixture.hpp"

namespace tumble {
namespace {

using ::testing::ElementsAre;
using ::testing::Key;

class Platforms : public Grading {
 protected:
  void download(const FileTree& files) const {
    writeFile(at("download.zip"), samples::archiveOf(files));
  }
  void settings(const std::string& text) const {
    writeFile(at("course/rigid-bodies/settings.toml"), text);
  }

  void gradeWithSheet(const std::string& sheet) const {
    writeFile(at("sheet.csv"), sheet);
    grade({"download.zip", "--worksheet", "sheet.csv"});
  }

  Words flagsOf(const std::string& id) const {
    Words kinds;
    for (const Flag& flag : resultOf(id).attention) {
      if (!flag.kind.starts_with("no_")) kinds.push_back(flag.kind);
    }
    return kinds;
  }

  std::string right = samples::archiveOf(reference);
  std::string wrong = samples::archiveOf(withMistake());
  std::string lateRule = "[late]\npercent_per_day = 10\ndeadline = 2026-03-01T23:59:00\n";
};

TEST_F(Platforms, Blackboard) {
  settings(lateRule);
  const std::string jo = "Lab_3_a_j_doe_attempt_2026-03-0";
  download({{jo + "1-09-00-00.txt", "Name: Jo Doe (a_j_doe)\r\nAssignment: Lab_3\r\n"},
            {jo + "1-09-00-00_first.zip", wrong},
            {jo + "1-09-00-00_report.pdf", "%PDF"},
            {jo + "1-22-00-00_second.zip", right},
            {"Lab_3_a_k_attempt_2026-03-02-00-10-00_my_attempt_2.zip", right},
            {"Lab_3_a_x_attempt_2026-03-01-00-00-00.txt", "Name: No Files (a_x)\n"}});
  const std::string heading =
      "\"Last Name\",\"First Name\",Username,\"Lab 3 [Total Pts: 20 Score] |12345\"";
  gradeWithSheet(heading +
                 ",\"Total [Total Pts: up to 20 Score] |1\"\nDoe,Jo,A_J_Doe,Needs "
                 "Grading,\nKay,Al,a_k,,\nFiles,No,a_x,,\n");
  EXPECT_EQ(resultOf("a_j_doe").student.name, "Jo Doe");
  EXPECT_THAT(resultOf("a_j_doe").submittedFiles, ElementsAre("submitted/report.pdf"));
  EXPECT_EQ(resultOf("a_x").status, SubmissionStatus::Unreadable);
  EXPECT_EQ(readFile(at("marks/blackboard.csv")), heading + "\nDoe,Jo,A_J_Doe,20\nKay,Al,a_k,18\n");
}

TEST_F(Platforms, Brightspace) {
  settings("column = 'Lab 3'\n" + lateRule);
  download({{"index.html", ""},
            {"5001-777 - Jo Doe - Feb 28, 2026 1224 PM/a.zip", wrong},
            {"5001-777 - Jo Doe - Mar 1, 2026 105 AM/b.zip", right},
            {"5002-777 - Al Kay - Lee - Mar 2, 2026 1201 AM/a.zip", right},
            {"5003-777 - Sam Twin - Mar 1, 2026 900 AM/a.zip", right},
            {"5005-777 - Ed Excused - Mar 1, 2026 900 AM/a.zip", right},
            {"5004-777 - Ann Other - 1 mars 2026 9 h/a.zip", right}});
  gradeWithSheet(
      "OrgDefinedId,Last Name,First Name,Lab 2 Points Grade,Lab 3 Points Grade <Numeric "
      "MaxPoints:10 Weight:1>,End-of-Line Indicator\n"
      "#01,Doe,Jo,3,,#\n#02,Kay - "
      "Lee,Al,,,#\n#06,Excused,Ed,,EX,#\n#03,Twin,Sam,,,#\n#04,Twin,Sam,,,#\n#05,Other,Ann,,,#\n");
  EXPECT_EQ(readFile(at("marks/brightspace.csv")),
            "OrgDefinedId,\"Lab 3 Points Grade\",\"End-of-Line Indicator\"\n01,10,#\n02,9,#\n");
  EXPECT_THAT(flagsOf("5003"), ElementsAre("not_uploaded"));
  EXPECT_THAT(flagsOf("5005"), ElementsAre("platform_grade"));
  EXPECT_THAT(flagsOf("5004"), ElementsAre("lateness_unknown"));
  EXPECT_THAT(filesInArchive("marks/feedback.zip"),
              ElementsAre(Key("5001-777 - Jo Doe - Mar 1, 2026 105 AM/report.html"),
                          Key("5002-777 - Al Kay - Lee - Mar 2, 2026 1201 AM/report.html"),
                          Key("5003-777 - Sam Twin - Mar 1, 2026 900 AM/report.html")));
}

TEST_F(Platforms, Ilias) {
  const std::string top = "Exercise_on_rigid_bodies_2/Submissions/";
  download({{top + "Doe_Jo_jdoe_61/a.zip", wrong},
            {top + "van_Kay_Al_a_kay_62/Late Submission - a.zip", right},
            {top + "Team 5/One_Ann_ann_63/a.zip", right},
            {top + "Team 5/Two_Bo_bo_64/report.pdf", "%PDF"},
            {top + "Feedback_files/to_Doe_Jo_jdoe_61/from_One_Ann_ann_63/a.zip", right}});
  grade({"download.zip"});
  EXPECT_THAT(readFile(at("marks/grades.csv")),
              ::testing::ContainsRegex("\n61,Jo Doe,graded,7,.*\n62,.*\nteam-5,Team 5,graded,10"));
  EXPECT_THAT(flagsOf("62"), ElementsAre("late"));
  EXPECT_THAT(filesInArchive("marks/feedback.zip"),
              ElementsAre(Key("multi_feedback_reports/Doe_Jo_jdoe_61/report.html"),
                          Key("multi_feedback_reports/One_Ann_ann_63/report.html"),
                          Key("multi_feedback_reports/Two_Bo_bo_64/report.html"),
                          Key("multi_feedback_reports/van_Kay_Al_a_kay_62/report.html")));
}

TEST_F(Platforms, GitHubClassroom) {
  put("lab-3-submissions/lab-3-jo-doe/student", reference);
  put("lab-3-submissions/lab-3-jo-kay/student", withMistake());
  grade({"lab-3-submissions"});
  EXPECT_EQ(readFile(at("marks/github.csv")),
            "github_username,\"Rigid bodies\"\njo-doe,10\njo-kay,7\n");

  for (const std::string clone : {"clones/lab-ann", "clones/lab-bo"}) {
    put(clone, reference);
    put(clone, {{".git/HEAD", ""}});
  }
  writeFile(at("roster.csv"),
            "identifier,github_username,github_id,name\ns1,Ann,1,\ns2,bo,2,\ns3,,,\n");
  grade({"clones", "--worksheet", "roster.csv"});
  EXPECT_EQ(readFile(at("marks/github.csv")),
            "github_username,roster_identifier,\"Rigid bodies\"\nAnn,s1,10\nbo,s2,10\n");
}

TEST_F(Platforms, CanvasGroupsAndFeedback) {
  download({{"team_7_5001_90001_a.pdf", "%PDF"},
            {"team_7_5001_90002_a.zip", right},
            {"team_8_LATE_5003_90003_a.zip", wrong},
            {"doejo_5004_90004_2026_lab.zip", right}});
  gradeWithSheet(
      "name,canvas_user_id,group_name\nAnn,5001,team_7\nBo,5002,team_7\nCy,5003,team_8\nJo,5004,"
      "\n");
  EXPECT_EQ(
      readFile(at("marks/canvas.csv")),
      "Student,ID,Section,\"Rigid bodies\"\nAnn,5001,,10\nBo,5002,,10\nCy,5003,,7\nJo,5004,,10\n");
  const FileTree feedback = filesInArchive("marks/feedback.zip");
  ASSERT_THAT(feedback,
              ElementsAre(Key("doejo_5004_90004_2026_lab.zip"), Key("team_7_5001_90002_a.zip"),
                          Key("team_8_LATE_5003_90003_a.zip")));
  writeFile(at("theirs.zip"), feedback.begin()->second);
  EXPECT_THAT(filesInArchive("theirs.zip").at("report.html"), HasSubstr("doejo"));
}

TEST_F(Platforms, MoodlesOwnDatesGroupsNamesAndTypedGrades) {
  settings(lateRule);
  FileTree files;
  for (const std::string who :
       {"Own Date_1", "Who__2", "Typed_3", "Locked_4", "Team_9", "Ours_7"}) {
    files[who + "_assignsubmission_file/a.zip"] = right;
  }
  download(files);
  const std::string early = "\"Sunday, 1 March 2026, 9:00 AM\"",
                    late = "\"Tuesday, 3 March 2026, 9:00 AM\"";
  const std::string later = "\"Friday, 6 March 2026, 9:00 AM\"";
  gradeWithSheet(
      "Identifier,Full name,Status,Due date,Group,Marking workflow state,Grade,Maximum grade,Grade "
      "can be changed,"
      "Last modified (submission),Feedback comments\n"
      "Participant 1,Own Date,Submitted," +
      later + ",,,,10,Yes," + late + ",\n" + "Participant 2,Who?,Submitted,,,,,10,Yes," + early +
      ",\n" + "Participant 3,Typed,Submitted,,,,4.00,10,Yes," + early + ",See me\n" +
      "Participant 4,Locked,Submitted,,,,,10,No," + early + ",\n" + "Participant 5,One,Submitted," +
      later + ",Team,,,10,Yes," + late + ",\n" + "Participant 6,Two,Submitted,,Team,,,10,Yes," +
      late + ",\n" + "Participant 7,Ours,Submitted,,,,5.00,10,Yes," + early +
      ",<p>Tumble: 50 of 100</p>\n");
  Words grades;
  for (const CsvRow& row : readCsv(readFile(at("marks/worksheet.csv")), ""))
    grades.push_back(row.cells.at(6));
  EXPECT_EQ(grades, (Words{"Grade", "10", "10", "4.00", "10", "", "", "10"}));
  EXPECT_THAT(flagsOf("3"), ElementsAre("platform_grade"));
  EXPECT_THAT(flagsOf("4"), ElementsAre("not_uploaded"));
  EXPECT_THAT(flagsOf("9"), ElementsAre("lateness_unknown"));
  EXPECT_THAT(readFile(at("marks/index.html")), HasSubstr("Marking workflow is on"));
}

TEST_F(Platforms, AGradeOfAnEarlierUploadIsReplacedEvenWithNoComment) {
  download({{"Jo_1_assignsubmission_file/a.zip", wrong}});
  const std::string heading = "Identifier,Full name,Grade,Maximum grade,Grade can be changed\n";
  gradeWithSheet(heading + "Participant 1,Jo,,100,Yes\n");
  download({{"Jo_1_assignsubmission_file/a.zip", right}});
  for (int run = 0; run < 2; ++run) {
    gradeWithSheet(heading + "Participant 1,Jo,70.00,100,Yes\n");
    EXPECT_THAT(readFile(at("marks/worksheet.csv")), HasSubstr("Jo,100,100"));
  }
}

TEST_F(Platforms, FeedbackIsSplitToASize) {
  samples::writeMoodleDownload(std::vector<samples::Sample>(5, {"", {{"a.zip", right}}}),
                               at("download.zip"));
  settings("feedback_megabytes = 0.02");
  grade({"download.zip"});
  FileTree all;
  for (const char* name : {"marks/feedback.zip", "marks/feedback-2.zip", "marks/feedback-3.zip"}) {
    EXPECT_LE(file_size(at(name)), 20'000U);
    all.merge(filesInArchive(name));
  }
  EXPECT_EQ(all.size(), 5U);
  settings("");
  grade({"download.zip"});
  EXPECT_EQ(filesInArchive("marks/feedback.zip"), all);
  EXPECT_FALSE(exists(at("marks/feedback-2.zip")));
}

TEST_F(Platforms, AnUnknownArchiveOfSeveralStudentsIsRefusedUntilItIsExplained) {
  FileTree files = samples::inFolder("lab/ann/", reference);
  files.merge(samples::inFolder("lab/bo/src/", withMistake()));
  files.merge(samples::inFolder("lab/cy/", reference));
  download(files);
  EXPECT_THAT(shell(gradeWords({"download.zip"})), endsWith(2, "ann, bo, cy"));
  grade({"download.zip", "--layout", "folders"});
  EXPECT_EQ(resultOf("bo").score, 7);
  grade({"download.zip", "--layout", "one"});
  EXPECT_TRUE(resultOf("download").provisional);

  download({{"ann.zip", right}, {"bo.zip", wrong}, {"cy.zip", right}});
  EXPECT_THAT(shell(gradeWords({"download.zip"})), endsWith(2, "--layout folders"));
  download({{"code.zip", right},
            {"videos.zip", samples::archiveOf({{"a.mp4", "x"}})},
            {"report.zip", samples::archiveOf({{"a.pdf", "x"}})}});
  grade({"download.zip"});
  EXPECT_EQ(resultOf("download").score, 10);
}

}  // namespace
}  // namespace tumble
