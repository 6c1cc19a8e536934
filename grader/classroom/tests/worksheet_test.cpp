#include "grader/classroom/platforms/worksheet.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/input/input_error.hpp"
#include "grader/classroom/platforms/moodle_timing.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Cells = std::vector<std::string>;

constexpr const char* english =
    "\xEF\xBB\xBFIdentifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (grade),Feedback comments\n"
    "Participant 1,Student 1,Submitted for grading,Team_A,,100.00,Yes,-,\n"
    "Participant 2,\"=Student, \"\"2\"\"\",Draft (not submitted),Team_A,50.00,100.00,Yes,-,"
    "\"- see\nme\"\n"
    "Participant 3,Student 3,No submission,Team B,87.50,100.00,Yes,-,\n";

Result resultOf(const std::string& id, std::optional<double> score) {
  Result result;
  result.student.id = id;
  result.score = score;
  result.maxScore = 100;
  return result;
}

std::string filled(const std::string& bytes, const Student& student, const Result& result) {
  Worksheet sheet(bytes, "sheet.csv");
  std::vector<Submission> submissions{{student, Platform::Moodle}};
  sheet.match(submissions);
  sheet.fill(result);
  return sheet.csv();
}

Cells column(const std::string& csv, std::size_t index) {
  Cells cells;
  for (const CsvRow& row : readCsv(csv, "")) cells.push_back(row.cells.at(index));
  cells.erase(cells.begin());
  return cells;
}

std::string refusalOf(const std::string& bytes) try {
  return filled(bytes, {"1", "Student 1"}, resultOf("1", 1));
} catch (const InputError& error) {
  return error.what();
}

TEST(Worksheet, FillsOneRowAndKeepsTheRest) {
  const std::string csv = filled(english, {"1", "Student 1"}, resultOf("1", 97.5));
  EXPECT_THAT(column(csv, 4), ElementsAre("97.5", "50.00", "87.50"));
  EXPECT_THAT(column(csv, 1), ElementsAre("Student 1", "'=Student, \"2\"", "Student 3"));
  EXPECT_THAT(column(csv, 7), ElementsAre("-", "-", "-"));
  EXPECT_THAT(column(csv, 8), ElementsAre("<p>Tumble: 97.5 of 100</p>", "- see\nme", ""));
}

TEST(Worksheet, NoScoreOrAProvisionalOneIsAnEmptyCell) {
  EXPECT_EQ(column(filled(english, {"3", "Student 3"}, resultOf("3", {})), 4).at(2), "");
  Result held = resultOf("3", 60);
  held.provisional = true;
  EXPECT_EQ(column(filled(english, {"3", "Student 3"}, held), 4).at(2), "");
}

TEST(Worksheet, ARegradeReplacesOurCommentAndKeepsAPersons) {
  Result result = resultOf("2", 10);
  result.comment = "a <b> & c";
  const Student student{"2", "=Student, 2"};
  const std::string once = filled(english, student, result);
  EXPECT_EQ(column(once, 8).at(1), "<p>Tumble: 10 of 100<br>a &lt;b&gt; &amp; c</p>- see\nme");
  EXPECT_EQ(column(filled(once, {"9", "Team A"}, resultOf("9", 20)), 8).at(1),
            "<p>Tumble: 20 of 100</p>- see\nme");
}

TEST(Worksheet, AGroupIsJoinedByNameThoughItsIdIsAStudents) {
  EXPECT_THAT(column(filled(english, {"3", "Team A"}, resultOf("3", 70)), 4),
              ElementsAre("70", "70", "87.50"));
  EXPECT_THAT(column(filled(english, {"1", "Team A-Student 1"}, resultOf("1", 70)), 4),
              ElementsAre("70", "50.00", "87.50"));
}

TEST(Worksheet, ARowWithAnotherNameOrTwoClaimsIsNotFilled) {
  Worksheet sheet(english, "sheet.csv");
  std::vector<Submission> submissions{{{"1", "Student 11"}, Platform::Moodle},
                                      {{"2", "Participant"}, Platform::Moodle},
                                      {{"3", "Student 3"}, Platform::Moodle},
                                      {{"4", "Team B"}, Platform::Moodle}};
  EXPECT_THAT(sheet.match(submissions).at(0), HasSubstr("left out of it (3): 1, 3, 4."));
  Cells kinds;
  for (const Submission& submission : submissions) {
    sheet.fill(resultOf(submission.student.id, 1));
    kinds.push_back(submission.flags.at(0).kind);
  }
  EXPECT_THAT(kinds, ElementsAre("not_uploaded", "draft", "not_uploaded", "not_uploaded"));
  EXPECT_THAT(column(sheet.csv(), 4), ElementsAre("", "1", "87.50"));
}

TEST(Worksheet, ReadsGermanAsASpreadsheetSavesIt) {
  const std::string sheet =
      "ID;Vollst\xE4ndiger Name;Status;Bewertung;Bestwertung;Feedback als Kommentar;;\r\n"
      "Teilnehmer/in1;Stud\xE9nt 1;Zur Bewertung abgegeben;;20,00\r\n;;;;\r\n"
      "Teilnehmer/in2;Student 2;Keine Abgabe;12,5;20,00;;;\r\n";
  const std::string csv = filled(sheet, {"1", "Studént 1"}, resultOf("1", 97));
  EXPECT_THAT(column(csv, 3), ElementsAre("19.4", "12.5"));
  EXPECT_THAT(csv, HasSubstr("ID,\"Vollständiger Name\",Status,"));
}

TEST(Worksheet, FindsTheGradesOfAnyLanguageByTheirShape) {
  const std::string sheet =
      "a,b,c,d,e,f,g\nOsallistuja 1,Student 1,x,,\"100,00\",y,-\n"
      "Osallistuja 2,Student 2,x,\"3,00\",\"100,00\",y,-\n";
  EXPECT_THAT(column(filled(sheet, {"1", "Student 1"}, resultOf("1", 97)), 3),
              ElementsAre("97", "3.00"));
}

TEST(Worksheet, EachFaultNamesItsLine) {
  const std::string sheet = english;
  EXPECT_THAT(refusalOf(""), HasSubstr("sheet.csv:1: this is not"));
  EXPECT_THAT(refusalOf("PK\x03\x04"), HasSubstr("save the sheet as CSV"));
  EXPECT_THAT(refusalOf(sheet + "Participant 4,\"open"), HasSubstr(":6: a quotation mark"));
  EXPECT_THAT(refusalOf(sheet + "Participant 1,a,b,c,,100"), HasSubstr(":6: participant 1 is"));
  EXPECT_THAT(refusalOf(sheet + "Participant 4,a,b,c,good,100"), HasSubstr(":6: 'good'"));
  EXPECT_THAT(refusalOf(sheet + "Participant 4,a,b,c,,A B C"), HasSubstr("not on a scale"));
  EXPECT_THAT(refusalOf(sheet + "Total,,,,137.5,100"), HasSubstr(":6: 'Total'"));
}

TEST(MoodleTiming, ReadsLatenessOrSaysThatItCannot) {
  const auto late = [](const char* status) { return moodleTiming(status, "").secondsLate; };
  EXPECT_EQ(late("Submitted for grading - Graded"), 0);
  EXPECT_EQ(late("Submitted for grading - 2 days 3 hours late - Graded"), 183'600);
  EXPECT_EQ(late("Submitted for grading - 1 min 5 secs late"), 65);
  EXPECT_EQ(late("Zur Bewertung abgegeben - 1 Tag 2 Stunden später"), 93'600);
  EXPECT_EQ(late("Submitted for grading - Extension granted until: Monday, 2 March 2026"), 0);
  EXPECT_EQ(late("Zur Bewertung abgegeben - Verlängertes Abgabeende bis: Montag, 2. März"), 0);
  EXPECT_EQ(late("Ingestuurd - 2 dagen te laat"), std::nullopt);
}

TEST(MoodleTiming, ReadsDatesThatAreNotAmbiguous) {
  const auto time = [](const char* text) { return moodleTiming("", text).submitted; };
  EXPECT_EQ(time("Sunday, 1 March 2026, 12:05 AM"), readClockTime("2026-03-01 00:05"));
  EXPECT_EQ(time("Sunday, March 1, 2026, 9:05 PM"), readClockTime("2026-03-01 21:05"));
  EXPECT_EQ(time("Sonntag, 1. März 2026, 21:05"), readClockTime("2026-03-01 21:05"));
  EXPECT_EQ(time("Donnerstag, 1. Oktober 2026, 21:05 Uhr"), 1'790'888'700);
  EXPECT_EQ(time("Monday, 30 February 2026, 9:05 PM"), std::nullopt);
  EXPECT_EQ(time("01/03/2026 21:05"), std::nullopt);
}

RC_GTEST_PROP(WorksheetFuzz, AnyCellsSurviveWritingAndReading, (Cells cells)) {
  for (std::string& cell : cells) std::erase_if(cell, [](char c) { return (c & 0x80) != 0; });
  cells.insert(cells.begin(), 30, "x");
  RC_ASSERT(readCsv(csvLine(cells), "").at(0).cells == cells);
}

RC_GTEST_PROP(WorksheetFuzz, ADamagedSheetIsRefusedOrFilledInTheRightRow, ()) {
  const std::string alphabet("\",;\t\r\n -0123456789.=\xFF\xC3\0a", 24);
  for (int round = 0; round < 50; ++round) {
    std::string bytes = english;
    for (int edits = *rc::gen::inRange(1, 6); edits > 0; --edits) {
      const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
      bytes.replace(at, *rc::gen::inRange<std::size_t>(0, 9), 1, *rc::gen::elementOf(alphabet));
    }
    try {
      const std::string csv = filled(bytes, {"3", "Student 3"}, resultOf("3", 61.25));
      for (const CsvRow& row : readCsv(csv, "")) {
        const bool hasMark = std::ranges::count(row.cells, "61.25") > 0;
        RC_ASSERT(!hasMark || participantNumber(row.cells.at(0)) == "3");
      }
    } catch (const InputError& error) {
      RC_ASSERT(std::string(error.what()).starts_with("sheet.csv"));
    }
  }
}

}  // namespace
}  // namespace tumble
