// Several assignments, joined into a term's marks.
#include "grader/classroom/grading/roster.hpp"
#include "grader/classroom/tests/grading_fixture.hpp"

namespace tumble {
namespace {

class Term : public Grading {
 protected:
  struct Work {
    Student student;
    std::optional<double> score;
    std::vector<Adjustment> adjustments{};
    std::string late{};
  };

  /// A results folder out of 50, as `grade` leaves it.
  void publish(const std::string& name, Platform platform, const std::vector<Work>& works) const {
    Roster roster{name};
    for (const Work& work : works) {
      Result result;
      result.assignment = name;
      result.score = work.score;
      result.maxScore = 50;
      result.adjustments = work.adjustments;
      if (!work.late.empty()) result.attention = {{"late", work.late}};
      writeFile(at(name) / work.student.id / "result.json", toJson(result));
      roster.submissions.push_back({work.student, platform});
    }
    roster.save(ResultsFolder(at(name)));
    writeFile(at("course") / name / "settings.toml", "late.percent_per_day = 10");
  }

  void rules(const std::string& text) const {
    writeFile(at("course/course.toml"), "schema = 1\n[gradebook]\n" + text);
  }

  Finished gradebook(Words folders) const {
    folders.insert(folders.begin(), {"gradebook", "--course", "course", "--out", "term.csv"});
    return tumble(folders);
  }

  std::string row(std::size_t number) const {
    return split(readFile(at("term.csv")), '\n').at(number);
  }
};

TEST_F(Term, WeighsDropsAndForgivesLateDaysInOrder) {
  const Student ann{"ann", "Ann"}, bo{"bo", "Bo"};
  publish("a", Platform::None,
          {{ann, 32, {{"Report, out of 10", 8}, {"2 days late: 20% off", -8}}, "2 days late"},
           {bo, 50}});
  publish("b", Platform::None, {{ann, 35, {{"3 days late: 30% off", -15}}, "3 days late"}});
  publish("c", Platform::None, {{ann, 10}, {bo, 25}});
  rules("weights = { a = 3, b = 1, c = 1 }\ndrop_lowest = 1\nlate_days = 3");
  writeFile(at("course/roster.csv"),
            "Physics 1\n\nLast Name;First Name;Username\nOne;Ann;ANN\nTwo;Bo;bo\nGone;Cy;cy\n");
  ASSERT_THAT(gradebook({"a", "b", "c"}), endsWith(0, "for Blackboard"));
  // Ann has 40 and 50 less two days of 10%, so (3 × 80% + 80%) / 4. Bo has (3 × 100% + 50%) / 4.
  EXPECT_EQ(row(1), "ANN,Ann One,80,40,8,2,2,,40,,3,1,,10,,0,0,yes,");
  EXPECT_EQ(row(2), "bo,Bo Two,87.5,50,,0,0,,0,,,,yes,25,,0,0,,b: nothing was handed in");
  EXPECT_EQ(
      readFile(at("term-upload.csv")),
      "\"Last Name\",\"First Name\",Username,Term\nOne,Ann,ANN,80\nTwo,Bo,bo,87.5\nGone,Cy,cy,0\n");
}

TEST_F(Term, HoldsWhatItCannotMatchUntilTheRosterSays) {
  // Moodle's numbers are no one's id, even if they look so.
  publish("a", Platform::Moodle,
          {{{"2", "Doe, Jo"}, 50}, {{"7", "Sam Twin"}, 25}, {{"8", "Al Kay"}, {}}});
  const std::string roster = "id,name,also\n1,Jo Doe,\n2,Sam Twin,\n4,Al Kay,\n3,Sam Twin,";
  writeFile(at("course/roster.csv"), roster);
  EXPECT_THAT(gradebook({"a"}), endsWith(0, "UNMATCHED a:7 (Sam Twin) is one of several"));
  EXPECT_THAT(row(1), ::testing::StartsWith("1,Jo Doe,100,"));
  EXPECT_THAT(row(2), ::testing::StartsWith("2,Sam Twin,,"));
  EXPECT_EQ(row(3), "4,Al Kay,,,,0,0,,a: its score is not final");
  writeFile(at("course/roster.csv"), roster + "a:7");
  EXPECT_THAT(gradebook({"a"}).output, Not(HasSubstr("UNMATCHED")));
  EXPECT_THAT(row(2), ::testing::StartsWith("2,Sam Twin,0,"));
  EXPECT_THAT(row(4), ::testing::StartsWith("3,Sam Twin,50,"));
}

TEST_F(Term, ReadsWhatGradeWroteAndRefusesWhatDoesNotFit) {
  writeSmallClass();
  put("course/rigid-bodies", {{"settings.toml", "report_points = 10\nlate.percent_per_day = 10"},
                              {"overrides.toml", "[student.1000]\nreport = 5\ndays_late = 2"}});
  grade({"download.zip"});
  rules("late_days = 1");
  ASSERT_THAT(gradebook({"marks"}), endsWith(0, "with no term mark yet: 2"));
  EXPECT_EQ(row(1), "Student 0,Student 0,67.5,13.5,5,2,1,,");

  put("course/rigid-bodies", {{"settings.toml", "late.percent_per_day = 5"}});
  EXPECT_THAT(gradebook({"marks"}), endsWith(2, "another late penalty"));
  put("course/rigid-bodies", {{"settings.toml", "late.percent_per_day = 10"}});
  EXPECT_THAT(gradebook({"marks", "marks"}), endsWith(2, "holds rigid-bodies too"));
  rules("weights = { rigid = 1 }");
  EXPECT_THAT(gradebook({"marks"}),
              endsWith(2, "course.toml:3: rigid-bodies has no weight (in [gradebook])"));
  const std::string before = readFile(at("marks/grades.csv"));
  EXPECT_THAT(
      tumble({"grade", "download.zip", "--assignment", "ik", "--out", "marks", "--no-videos"}),
      endsWith(2, "holds the results of rigid-bodies"));
  EXPECT_EQ(readFile(at("marks/grades.csv")), before);
}

}  // namespace
}  // namespace tumble
