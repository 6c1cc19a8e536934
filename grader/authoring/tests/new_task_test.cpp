// An instructor adds a task in six places, and writes its checks in every form that GoogleTest has.
#include <fmt/format.h>

#include "grader/engine/marks/result_json.hpp"
#include "grader/system/tests/program_fixture.hpp"

namespace tumble {
namespace {

constexpr const char* checksOfEnergy = R"(#include <gmock/gmock.h>

#include "grader/own/checks/fixture.hpp"
namespace tumble::exercise {
namespace {
const Ball fast{Vec3::Zero(), Vec3(3, 0, 4), 2, 0};

struct BaseEnergy : BallCheck {
  void SetUp() override { ball = fast; }
  Ball ball;
};
TEST_F(BaseEnergy, Fixture) { EXPECT_NEAR(solution.energyOf(ball), 25, 1e-9); }
TEST_F(BaseEnergy, WithMatcher) { ASSERT_THAT(solution.energyOf(ball), testing::Gt(24)); }
TEST_F(BaseEnergy, Wrong) { EXPECT_LT(solution.energyOf(ball), 1) << "more words"; }
TEST_F(BaseEnergy, Swallowed) {
  try { EXPECT_TRUE(holds(false, "no")); } catch (...) {}
}
TEST_F(BaseEnergy, Skipped) {
  EXPECT_GT(solution.energyOf(ball), 0);
  GTEST_SKIP();
}
TEST_F(BaseEnergy, Throws) { EXPECT_ANY_THROW(solution.energyOf(ball)); }
TEST_F(BaseEnergy, Unlisted) { SUCCEED(); }
TEST(Base, EnergyPlain) { EXPECT_GT(Hooks().energyOf(fast), 24); }

struct Ending : testing::Test {
  void TearDown() override { FAIL(); }
};
using BaseEnergyBad = Ending;
TEST_F(BaseEnergyBad, Ending) { SUCCEED(); }

struct BaseEnergyEvery : BallCheck, testing::WithParamInterface<double> {};
TEST_P(BaseEnergyEvery, Bound) { EXPECT_LT(GetParam(), 40); }
TEST_P(BaseEnergyEvery, Small) { EXPECT_LT(GetParam(), solution.energyOf(fast)); }
INSTANTIATE_TEST_SUITE_P(Some, BaseEnergyEvery, testing::Values(1, 30, 2));

CHECK("base.energy.alias") { REQUIRE(closely("energy", solution.energyOf(fast), 25)); }
}
})";

class NewTask : public ProgramTest {
 protected:
  void insert(const std::string& file, const std::string& before, const std::string& text) const {
    std::string content = readFile(at("own") / file);
    writeFile(at("own") / file, content.insert(content.rfind(before), text));
  }

  Finished own(Words words) const {
    words.insert(words.end(), {"--assignment", "own"});
    return tumble(words, {"TUMBLE_PATH=" + at("own").string()});
  }

  static std::string energyAs(const std::string& body) {
    return "#include \"base/own/hooks.hpp\"\ndouble tumble::exercise::energyOf(const Ball& ball) "
           "{\n" +
           body + "\n}\n";
  }
};

TEST_F(NewTask, TakesSixPlacesAndAnyFormOfTest) {
  const std::map<std::string, CheckStatus> expected{
      {"fixture", CheckStatus::Passed},      {"with-matcher", CheckStatus::Passed},
      {"plain", CheckStatus::Passed},        {"alias", CheckStatus::Passed},
      {"every-bound", CheckStatus::Passed},  {"every-small", CheckStatus::Failed},
      {"wrong", CheckStatus::Failed},        {"swallowed", CheckStatus::Failed},
      {"throws", CheckStatus::Failed},       {"bad-ending", CheckStatus::Failed},
      {"skipped", CheckStatus::NotAttempted}};
  ASSERT_THAT(tumble({"new", "own"}), endsWith(0, ""));
  insert("base/own/hooks.hpp", "}",
         "TUMBLE_TASK(\"base.energy\")\ndouble energyOf(const Ball& ball);\n");
  put("own", {{"student/own/energy.cpp", energyAs("notAttempted(\"base.energy\");")},
              {"reference/own/energy.cpp",
               energyAs("return ball.mass * ball.velocity.squaredNorm() / 2;")},
              {"grader/own/checks/energy_checks.cpp", checksOfEnergy}});
  for (const auto& [name, status] : expected) {
    insert("grader/own/rubric.toml", "[hidden]", fmt::format("\"base.energy.{}\" = 1\n", name));
  }
  insert("docs/handouts/own.md", "\n### ", "\n### 1.9 Kinetic energy: `base.energy`\n");

  EXPECT_THAT(own({"check", "--solution", "reference", "--json", "r.json"}),
              endsWith(1, "does not list them: base.energy.unlisted."));
  const Result result = resultFromJson(readFile(at("r.json")), "r.json");
  const auto checkFor = [&](const std::string& name) {
    const auto found = std::ranges::find(result.checks, "base.energy." + name, &CheckResult::id);
    return result.checks.at(static_cast<std::size_t>(found - result.checks.begin()));
  };
  for (const auto& [name, status] : expected) {
    EXPECT_EQ(checkFor(name).status, status) << name;
    EXPECT_EQ(checkFor(name).score, status == CheckStatus::Passed ? 1 : 0) << name;
  }
  EXPECT_THAT(checkFor("wrong").message,
              testing::AllOf(HasSubstr("ball.velocity = (3, 0, 4), ball.mass = 2"),
                             HasSubstr("more words")));
  EXPECT_THAT(own({"check", "--only", "base.energy.throws"}),
              endsWith(1, "Next: write base.energy"));
  EXPECT_THAT(own({"--solution", "reference", "--gtest_filter=*.Bound/*"}),
              endsWith(0, "3 tests."));
  EXPECT_EQ(checkFor("wrong").place.substr(checkFor("wrong").place.rfind('/')),
            "/energy.cpp, handout section 1.9");
  EXPECT_THAT(own({"starter", "--out", "kit"}), endsWith(0, ""));
  EXPECT_THAT(readFile(at("kit/docs/handouts/own.md")),
              HasSubstr("Kinetic energy: `base.energy`\n\n> **11 points**"));
  EXPECT_THAT(own({"bundle", "prairielearn", "--out", "bundle"}), endsWith(0, ""));
  EXPECT_TRUE(exists(at("bundle/image/tumble/docs/handouts/own.md")));

  insert("grader/own/checks/energy_checks.cpp", "TEST(",
         "TEST_F(BaseEnergy, Odd) { solution.energyOf(1, 2); }\n");
  EXPECT_THAT(own({"check"}), endsWith(2, "energy_checks.cpp:"));
}

}  // namespace
}  // namespace tumble
