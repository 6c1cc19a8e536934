// Decisions in their files, and what they do to a mark.
#include <gmock/gmock.h>

#include "base/input/input_error.hpp"
#include "grader/classroom/grading/scoring.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class Marking : public ::testing::Test {
 protected:
  Marking() {
    rubric.items = {{"base.a.one", 6}, {"base.a.two", 4}};
    course.reportPoints = 5;
    found.checks = {{"base.a.one", "base.a", CheckStatus::Passed},
                    {"base.a.two", "base.a", CheckStatus::Failed}};
    found.provenance.submissionHash = "code";
    found.provenance.reportHash = "pdf";
  }

  /// Returns its id.
  std::string decide(Decision decision, const std::string& marker = "Ada") {
    decision.id = std::to_string(book.all().size());
    decision.marker = marker;
    if (DecisionKind::named(decision.kind).is(DecisionKind::OfStudents)) {
      const Provenance& now = found.provenance;
      decision.students = {{"7", now.submissionHash, now.reportHash, {"base.a.two"}}};
    }
    return book.save(decision).id;
  }

  void addItem(const std::string& key, double points, const std::string& section = "report") {
    decide({.kind = "item", .key = key, .points = points, .text = key, .section = section});
  }

  /// From the files, as `grade` has it.
  Result mark() const { return scored(found, {{"7", "Seven"}}, rubric, course, Markbook(folder)); }

  ScratchFolder scratch;
  fs::path folder = scratch.path() / "marking";
  fs::path file = folder / "ada.jsonl";
  Markbook book{folder};
  Rubric rubric;
  Course course;
  Result found;
};

TEST_F(Marking, AReportStartsFromFullMarksAndStaysWithinThem) {
  addItem("thin", -2);
  addItem("wrong", -4);
  addItem("fine", 3);
  EXPECT_TRUE(mark().provisional);
  decide({.kind = "apply", .key = "fine"});
  EXPECT_EQ(mark().score, 6 + 5);
  decide({.kind = "apply", .key = "fine", .off = true});
  EXPECT_TRUE(mark().provisional);
  decide({.kind = "apply", .key = "thin"});
  EXPECT_EQ(mark().score, 6 + 3);
  decide({.kind = "apply", .key = "wrong"}, "Bo");
  EXPECT_EQ(mark().score, 6 + 0);
  addItem("wrong", -1);
  EXPECT_EQ(mark().score, 6 + 2);
  EXPECT_FALSE(mark().provisional);
}

TEST_F(Marking, TheLastDecisionOfAnyMarkerCountsAndAnUndoingCanBeUndone) {
  decide({.kind = "score", .points = 3}, "Zed");
  const std::string second = decide({.kind = "score", .points = 0});
  EXPECT_EQ(mark().score, 0);
  const std::string undoing = decide({.kind = "undo", .key = second}, "Zed");
  EXPECT_EQ(mark().score, 3);
  decide({.kind = "undo", .key = undoing});
  EXPECT_EQ(mark().score, 0);
}

TEST_F(Marking, CreditsForOneCheckDoNotAddUpAndOverridesWin) {
  decide({.kind = "marked", .key = "report"});
  decide({.kind = "group", .key = "x", .points = 50});
  decide({.kind = "group", .key = "y", .points = 25});
  EXPECT_EQ(mark().score, 6 + 2 + 5);
  decide({.kind = "check", .key = "base.a.two", .points = 1});
  EXPECT_EQ(mark().score, 6 + 1 + 5);
  decide({.kind = "mend", .points = 0.5, .gained = {"base.a.two"}});
  EXPECT_EQ(mark().score, 6 + 4 - 0.5 + 5);
  course.overrides["7"] = {.report = 1, .checks = {{"base.a.two", 3}}};
  EXPECT_EQ(mark().score, 6 + 3 - 0.5 + 1);
}

TEST_F(Marking, AMendCannotPassTheCapAndCountsWhatItBreaks) {
  course.reportPoints = 0;
  rubric.cap = 8;
  decide({.kind = "mend", .points = 1, .gained = {"base.a.two"}});
  EXPECT_EQ(mark().score, 8 - 1);
  decide({.kind = "mend", .points = 0, .gained = {"base.a.two"}, .lost = {"base.a.one"}});
  EXPECT_EQ(mark().score, 4);
}

TEST_F(Marking, ADecisionOnWhatHasChangedHoldsTheMarkUntilItIsKept) {
  decide({.kind = "marked", .key = "report"});
  found.provenance.submissionHash = "new code";
  EXPECT_FALSE(mark().provisional);
  found.provenance.reportHash = "new pdf";
  EXPECT_TRUE(mark().provisional);
  decide({.kind = "confirm"});
  decide({.kind = "check", .key = "base.a.two", .points = 4});
  EXPECT_FALSE(mark().provisional);
  found.provenance.submissionHash = "newer code";
  EXPECT_TRUE(mark().provisional);
  decide({.kind = "confirm"});
  EXPECT_FALSE(mark().provisional);
  rubric.items[1].points = 2;
  EXPECT_TRUE(mark().provisional);
  EXPECT_EQ(mark().score, 6 + 2 + 5);
}

TEST_F(Marking, AWriteThatIsCutOffAnywhereCostsOnlyItself) {
  decide({.kind = "score", .points = 3, .text = "Né"});
  const std::string first = readFile(file);
  decide({.kind = "score", .points = 4, .text = "Zoë"});
  const std::string both = readFile(file);
  for (std::size_t size = first.size(); size + 1 < both.size(); ++size) {
    writeFile(file, both.substr(0, size));
    ASSERT_EQ(mark().score, 3) << size;
  }
  book = Markbook(folder);
  decide({.kind = "score", .points = 5});
  EXPECT_EQ(mark().score, 5);
  EXPECT_EQ(Markbook(folder).all().size(), 2U);
}

TEST_F(Marking, AFileMayBeSavedByAnEditorOrCopied) {
  decide({.kind = "score", .points = 3});
  decide({.kind = "score", .points = 4});
  writeFile(folder / "ada copy.jsonl", readFile(file));
  writeFile(file, "\xEF\xBB\xBF" + withReplaced(trimmed(readFile(file)), "\n", "\r\r"));
  EXPECT_EQ(mark().score, 4);
  decide({.kind = "score", .points = 5});
  fs::remove(folder / "ada copy.jsonl");
  EXPECT_EQ(Markbook(folder).all().size(), 3U);
}

TEST_F(Marking, ADamagedLineIsNamed) {
  decide({.kind = "score", .points = 3});
  const std::string good = readFile(file);
  for (const auto& [line, words] : std::map<std::string, std::string>{
           {"<<<<<<< HEAD\n", "ada.jsonl:2: this is not JSON"},
           {withReplaced(trimmed(good), ":3.0", " 3"), "ada.jsonl:2: this is not JSON"},
           {withReplaced(good, "points", "pionts"), "ada.jsonl:2: unknown field 'pionts'"},
           {withReplaced(good, "3.0", "\"3\""), "ada.jsonl:2: 'points' must be a number"},
           {withReplaced(good, "3.0", "4"), "two different decisions have the id 0"}}) {
    writeFile(file, good + line);
    EXPECT_THAT([&] { mark(); }, ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(words)));
  }
}

}  // namespace
}  // namespace tumble
