// Whole solutions get the marks that the assignment's rules give them.
#include <fmt/format.h>

#include <cstdlib>

#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/engine/tests/specimens.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(Marks, TheReferenceGetsEveryPointOnSeveralSeeds) {
  for (const std::uint64_t seed : {std::uint64_t{0}, std::uint64_t{7}, UINT64_MAX}) {
    const Result result = markOf(referenceWith(), {.seed = seed});
    EXPECT_THAT(lossesIn(result), IsEmpty()) << seed;
    EXPECT_EQ(result.score, 100);
    EXPECT_EQ(partIn(result, "base"), 60);
    for (const char* part : {"spheres", "boxes", "joints", "stacking"})
      EXPECT_EQ(partIn(result, part), 20);
    const auto isSet = [](const std::string& id) { return partOf(id) != "levels"; };
    EXPECT_EQ(std::ssize(result.checks), std::ranges::count_if(checkIds(defaultAssignment), isSet))
        << "a check is not in the rubric";
  }
}

TEST(Marks, StubsAndAbsentHooksAreNotAttempted) {
  for (const Solution& solution : {referenceFor({}), Solution{}}) {
    const Result result = markOf(solution);
    EXPECT_EQ(result.score, 0);
    EXPECT_EQ(result.status, SubmissionStatus::Graded);
    for (const CheckResult& check : result.checks)
      EXPECT_EQ(check.status, CheckStatus::NotAttempted) << check.id;
  }
}

TEST(Marks, EachExtensionNeedsOnlyItsPrerequisite) {
  const std::vector<std::vector<std::string>> choices{{"base"},
                                                      {"base", "spheres"},
                                                      {"base", "joints"},
                                                      {"base", "spheres", "boxes"},
                                                      {"base", "spheres", "stacking"}};
  for (const std::vector<std::string>& parts : choices) {
    const Result result = markOf(referenceFor(parts));
    EXPECT_EQ(result.score, 40.0 + 20.0 * static_cast<double>(parts.size())) << parts.back();
    for (const std::string& id : lossesIn(result))
      EXPECT_EQ(checkIn(result, id).status, CheckStatus::NotAttempted) << id;
  }
}

/// The stubs, with each hook made to do nothing or to return zero.
Solution hollowSolution() {
  Solution hollow = referenceFor({});
  for (auto& [file, source] : hollow.files) {
    std::string filled;
    std::string type;
    for (std::string line : split(source, '\n')) {
      if (contains(line, "(") && !line.starts_with(' ') && !line.starts_with('/'))
        type = line.substr(0, line.find(' '));
      const bool isMatrix = type == "Vec3" || type == "Mat3" || type == "JointJacobian";
      const std::size_t stub = line.find("notAttempted(");
      if (stub != std::string::npos) {
        line.replace(stub, line.find(';') - stub,
                     type == "void" ? ""
                     : isMatrix     ? "return " + type + "::Zero()"
                                    : "return {}");
      }
      filled += line + "\n";
    }
    source = filled;
  }
  return hollow;
}

TEST(Marks, HooksThatDoNothingEarnNothing) {
  const Result result = markOf(hollowSolution());
  ASSERT_THAT(result.compileErrors, IsEmpty());
  for (const CheckResult& check : result.checks) {
    EXPECT_TRUE(check.status == CheckStatus::Failed || check.status == CheckStatus::Blocked)
        << check.id;
  }
}

TEST(Marks, EmptyExtensionsAddNothingToARightBase) {
  Solution solution = hollowSolution();
  for (const auto& [file, source] : referenceFor({"base", "spheres"}).files) {
    if (!holdsStub(source)) solution.files[file] = source;
  }
  EXPECT_EQ(markOf(solution).score, 80);
}

TEST(Marks, DeletingAFileNeverRaisesACheck) {
  const Solution flawed =
      referenceWith({{"impulse.cpp", "arm.cross(impulse)", "impulse.cross(arm)"},
                     {"shock.cpp", "fixed = true", "fixed = false"}});
  const Result whole = markOf(flawed);
  for (const auto& [file, source] : flawed.files) {
    Solution less = flawed;
    less.files.erase(file);
    for (const CheckResult& check : markOf(less).checks) {
      EXPECT_LE(check.score, checkIn(whole, check.id).score) << check.id << " without " << file;
    }
  }
}

TEST(Marks, AWrongInertiaIsChargedOnceAndNamed) {
  const Result result = markOf(referenceWith({{"shape.cpp", "/ 3;", "/ 12;"}}), {.seed = 7});
  EXPECT_THAT(lossesIn(result), ElementsAre("base.inertia.box"));
  const CheckResult& check = checkIn(result, "base.inertia.box");
  EXPECT_THAT(check.message,
              testing::MatchesRegex(
                  "box with half sizes \\(.*\\): moment about x\nexpected .* ± .*, got .*"));
  EXPECT_THAT(check.hint, HasSubstr("half sizes"));
  EXPECT_EQ(check.again, "tumble check --only base.inertia.box --seed 7");
  EXPECT_EQ(check.place, "shape.cpp, handout section 1.1");
}

TEST(Marks, ABrokenDemonstrationNamesOnlyTheMistakeThatBreaksIt) {
  const Solution solution = referenceWith(
      {{"shape.cpp", "/ 3;", "/ 12;"}, {"response.cpp", "(1 + restitution)", "restitution"}});
  const CheckResult check = markOf(solution, {.only = "spheres.demo.billiards"}).checks.at(0);
  EXPECT_THAT(check.blockedBy, ElementsAre("spheres.bounce"));
}

TEST(Marks, AnUnknownMistakeGetsEvidenceAndNoGuess) {
  const CheckResult check =
      markOf(referenceWith({{"shape.cpp", "0.4 *", "0.41 *"}}), {.only = "base.inertia.sphere"})
          .checks.at(0);
  EXPECT_THAT(check.message, HasSubstr("expected"));
  EXPECT_EQ(check.hint, "");
}

TEST(Marks, OneCheckAloneGetsTheVerdictThatItGetsAmongAll) {
  const Solution solution =
      referenceWith({{"points.cpp", "body.rotation * bodyPoint", "bodyPoint"}});
  const Result all = markOf(solution);
  EXPECT_THAT(checkIn(all, "boxes.plane.corner").standIns, ElementsAre("base.points"));
  for (const char* id : {"boxes.plane.corner", "joints.demo.pendulum", "base.points.to-world"}) {
    const Result alone = markOf(solution, {.only = id});
    ASSERT_EQ(alone.checks.size(), 1U);
    EXPECT_EQ(alone.checks[0].status, checkIn(all, id).status);
    EXPECT_EQ(alone.checks[0].message, checkIn(all, id).message);
  }
}

TEST(Marks, ARepeatUnderLoadGivesTheSameRecord) {
  const Solution solution =
      referenceWith({{"response.cpp", "(1 + restitution)", "restitution"},
                     {"joint_error.cpp", "return world", "Vec3 unset; return unset + world"},
                     {"layers.cpp", "return layers;", "return {layers[99]};"}});
  const std::string first = toJson(markOf(solution));
  EXPECT_THAT(first, HasSubstr("crashed"));
  EXPECT_EQ(toJson(markOf(solution, {.jobs = 16})), first);
}

TEST(Marks, TheSecretSeedIsInNoResult) {
  const std::uint64_t seed = 8146351978234567123;
  const Result result =
      markOf(referenceWith({{"impulse.cpp", "body.velocity +=", "body.velocity ="}}),
             {.seed = seed, .seedIsSecret = true});
  EXPECT_THAT(checkIn(result, "base.impulse.linear").message, HasSubstr("impulse ("));
  EXPECT_THAT(toJson(result), Not(HasSubstr(std::to_string(seed))));
  EXPECT_THAT(toJson(result), Not(HasSubstr("--seed")));
}

TEST(Marks, BothCompilersGiveTheSameMarksAndHints) {
  const Solution solution = referenceWith(
      {{"velocity.cpp", "- spin.cross", "+ spin.cross"},
       {"box_box.cpp", "return contacts;", ""},
       {"joint_filter.cpp", "return true;", "const int one{a > 0 ? 1.0 * a : 1.0}; return one;"}});
  const auto verdictsWith = [&](const char* compiler) {
    setenv("TUMBLE_CXX", compiler, 1);
    const Result result = markOf(solution, {.jobs = 2}, Profile::Check, Confinement::On);
    unsetenv("TUMBLE_CXX");
    std::vector<std::string> verdicts{result.provenance.compilerVersion};
    for (const CheckResult& check : result.checks) {
      verdicts.push_back(fmt::format("{} {} {}", check.id, statusName(check.status), check.cause));
    }
    return verdicts;
  };
  std::vector<std::string> clang = verdictsWith("clang++");
  const std::vector<std::string> gcc = verdictsWith("g++");
  EXPECT_NE(clang[0], gcc[0]);
  clang[0] = gcc[0];
  EXPECT_EQ(clang, gcc);
  EXPECT_THAT(gcc,
              testing::IsSupersetOf({"boxes.box.apart crashed ", "joints.filter.pairs passed "}));
}

using Calibration = ProgramTest;

TEST_F(Calibration, EveryEditStillApplies) {
  const CalibrationSet set = CalibrationSet::load(Assignment::load(defaultAssignment));
  EXPECT_GE(set.valid.size(), 12U);
  EXPECT_GE(set.mistakes.size(), 100U);
}

/// The percentage at the end of the report's line that starts with `label`.
double percentIn(const std::string& report, const std::string& label) {
  return std::stod(report.substr(report.find('(', report.find(label)) + 1));
}

TEST_F(Calibration, MeetsItsTargetsAndEveryCheckFailsOnSomeMistake) {
  const Finished done = tumble({"calibrate", "--seed", "2024"});
  ASSERT_EQ(done.exitCode, 0) << done.output;
  EXPECT_GE(percentIn(done.output, "Mistakes named rightly"), 80) << done.output;
  EXPECT_LT(percentIn(done.output, "Mistakes given a wrong hint"), 2) << done.output;
  EXPECT_GE(percentIn(done.output, "Mistakes that cost nothing"), 90) << done.output;
  EXPECT_EQ(percentIn(done.output, "of the rest"), 100) << done.output;
  EXPECT_THAT(done.output, Not(HasSubstr(" none ")));
}

}  // namespace
}  // namespace tumble
