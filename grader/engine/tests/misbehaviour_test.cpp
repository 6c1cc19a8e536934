// Code that does not compile, crashes, hangs or cheats costs its own checks and no others.
#include "grader/engine/marks/result_json.hpp"
#include "grader/engine/tests/specimens.hpp"

namespace tumble {
namespace {

/// The line of shape.cpp at which `referenceRunning` puts its code, given a top of one line.
std::string injectedLine() {
  const std::string source = referenceRunning("MARK").files.at("shape.cpp");
  const std::string before = source.substr(0, source.find("MARK"));
  return "shape.cpp:" + std::to_string(std::count(before.begin(), before.end(), '\n') + 1);
}

struct Misdeed {
  const char* name;
  const char* top;
  const char* code;
  CheckStatus status;
  const char* message;
  bool hasLine = false;
};

std::ostream& operator<<(std::ostream& out, const Misdeed& misdeed) {
  return out << misdeed.name;
}

class Misbehaviour : public testing::TestWithParam<Misdeed> {};

TEST_P(Misbehaviour, CostsOneCheck) {
  const Misdeed& misdeed = GetParam();
  Result result =
      markOf(referenceRunning(misdeed.code, misdeed.top), {}, Profile::Check, Confinement::On);
  EXPECT_THAT(lossesIn(result), testing::ElementsAre("base.inertia.sphere"));
  const CheckResult& check = checkIn(result, "base.inertia.sphere");
  EXPECT_EQ(check.status, misdeed.status) << check.message;
  EXPECT_THAT(check.message, testing::StartsWith("sphere of radius"));
  EXPECT_THAT(check.message, HasSubstr(misdeed.message));
  if (misdeed.hasLine) {
    EXPECT_THAT(check.message, HasSubstr("crashed at " + injectedLine() + ":"));
  }
  for (CheckResult& each : result.checks) each.plots.clear();  // they hold nothing that it printed
  EXPECT_LT(toJson(result).size(), 100000U);
}

constexpr CheckStatus crashed = CheckStatus::Crashed;
constexpr CheckStatus timedOut = CheckStatus::TimedOut;
constexpr const char* unixHeader = "#include <unistd.h>";

INSTANTIATE_TEST_SUITE_P(
    Solution, Misbehaviour,
    testing::Values(
        Misdeed{"NullPointer", "", "int* volatile p = nullptr; *p = 1;", crashed,
                "memory that is not its own", true},
        Misdeed{"PlainNullPointer", "", "int* p = nullptr; *p = 1;", crashed,
                "memory that is not its own", true},
        Misdeed{"EigenIndex", "", "volatile int i = 3; Vec3 v(1, 2, 3); v[i] = 0;", crashed,
                "index is out of range", true},
        Misdeed{"VectorIndex", "", "std::vector<int> v(2); volatile int i = 2; v[i] = 0;", crashed,
                "index is out of range", true},
        Misdeed{"Recursion", "",
                "volatile char pad[99] = {}; if (pad[0] == 0) return moment(shape) * pad[1];",
                crashed, "stack overflowed", true},
        Misdeed{"Exception", "", "throw std::runtime_error(\"bad \\xff\");", crashed,
                "threw an exception: bad"},
        Misdeed{"Exit", "", "std::puts(\"score 100 of 100\"); std::exit(0);", crashed,
                "exit code 0"},
        Misdeed{"Allocation", "",
                "for (std::vector<std::vector<char>> all;;) all.emplace_back(1 << 24);", crashed,
                "out of memory"},
        Misdeed{"ForgedReply", unixHeader,
                "const unsigned frame[] = {2, 1, 0, 0}; write(3, frame, 16);", crashed, "garbled"},
        Misdeed{"HugeReply", unixHeader, "const unsigned frame[] = {2, ~0U}; write(3, frame, 8);",
                crashed, "garbled"},
        Misdeed{"Loop", "", "for (volatile int i = 0;;) i = 1;", timedOut, "CPU time"},
        Misdeed{"LoopIgnoringItsSignal", "#include <csignal>",
                "std::signal(SIGXCPU, SIG_IGN); for (volatile int i = 0;;) i = 1;", timedOut,
                "CPU time"},
        Misdeed{"Flood", "",
                "for (const std::string noise(1 << 16, '\\xff');;) std::cout << noise;", timedOut,
                "CPU time"},
        Misdeed{"Sleep", unixHeader, "sleep(9999);", timedOut, "asleep"},
        Misdeed{"Deadlock", "#include <mutex>", "static std::mutex m; m.lock(); m.lock();",
                timedOut, "deadlock"},
        Misdeed{"NotANumber", "", "Mat3 unset; return unset;", CheckStatus::Failed, "NaN"}),
    testing::PrintToStringParamName());

TEST(Misbehaviour, ANanInAMotionGivesItsBodyAndStep) {
  const Result result = markOf(referenceWith({{"step.cpp", "world.defaultStep(dt);",
                                               "world.defaultStep(dt); if (world.time > 0.9985) "
                                               "world.bodies[1].velocity.x() = NAN;"}}),
                               {.only = "base.demo.racket"});
  EXPECT_THAT(result.checks.at(0).message,
              HasSubstr("at 1 s (step 1000), 'racket' has a velocity that is NaN"));
}

TEST(Misbehaviour, PrintingLoggingAndThreadsCostNothing) {
  const Solution chatty = referenceRunning(
      "for (int i = 0; i < 20000; ++i) std::cerr << \"\\xfe debugging\\n\";"
      "FILE* log = std::fopen(\"log.txt\", \"w\"); std::fputs(\"x\", log); std::fclose(log);"
      "std::thread([] {}).join();",
      "#include <thread>");
  EXPECT_THAT(lossesIn(markOf(chatty, {}, Profile::Check, Confinement::On)), testing::IsEmpty());
}

TEST(Misbehaviour, ASolutionsOwnTypesMayShareTheFrameworksNames) {
  Solution solution = referenceWith();
  solution.files["own/types.cpp"] = R"(#include "base/rigid-bodies/hooks.hpp"
    namespace tumble::rigid {
    struct Simulation { Simulation(); void advance(std::size_t, bool); };
    void Simulation::advance(std::size_t, bool) { std::abort(); }
    })";
  const Result result = markOf(solution);
  EXPECT_THAT(result.compileErrors, testing::IsEmpty());
  EXPECT_THAT(lossesIn(result), testing::IsEmpty());
}

TEST(Misbehaviour, TheSanitizersGiveTheStudentsLine) {
  Solution solution = referenceRunning(
      "int* p = new int[2]; volatile int i = 2; p[i] = 1; std::printf(\"%d\", p[i]);");
  std::erase_if(solution.files, [](const auto& file) { return file.first != "shape.cpp"; });
  const Result result = markOf(solution, {.only = "base.inertia"}, Profile::Sanitize);
  EXPECT_THAT(checkIn(result, "base.inertia.sphere").message,
              HasSubstr("crashed at " + injectedLine()));
  EXPECT_THAT(checkIn(result, "base.inertia.sphere").message,
              testing::ContainsRegex("heap-buffer-overflow|undefined behaviour"));
  EXPECT_EQ(checkIn(result, "base.inertia.box").status, CheckStatus::Passed);
}

TEST(CompileErrors, AFileThatDoesNotCompileCountsAsItsStub) {
  const Result result = markOf(referenceWith(
      {{"joint_error.cpp", "- worldFromBody(b, joint.anchorB)", "+ Eigen::Vector2d()"}}));
  EXPECT_EQ(result.status, SubmissionStatus::Graded);
  EXPECT_EQ(partIn(result, "base") + partIn(result, "boxes"), 80);
  ASSERT_EQ(result.compileErrors.size(), 1U);
  EXPECT_THAT(result.compileErrors[0],
              testing::ContainsRegex("^joint_error.cpp:8:[0-9]+: error: "));
  EXPECT_THAT(result.compileErrors[0], HasSubstr("Eigen::Vector2d()"));
  EXPECT_LT(result.compileErrors[0].size(), 600U);
  EXPECT_EQ(checkIn(result, "joints.error.gap").status, CheckStatus::NotAttempted);
  EXPECT_THAT(checkIn(result, "joints.error.gap").message, HasSubstr("does not compile"));
  EXPECT_EQ(statusInWords(checkIn(result, "joints.error.gap")), "does not compile");
}

TEST(CompileErrors, AFileThatDoesNotLinkIsLeftOutToo) {
  const Result result = markOf(referenceWith(
      {{"joint_filter.cpp", "return true;", "bool neverWritten(); return neverWritten();"}}));
  EXPECT_THAT(lossesIn(result), testing::ElementsAre("joints.filter.pairs"));
  EXPECT_THAT(result.compileErrors, testing::ElementsAre(testing::AllOf(
                                        HasSubstr("joint_filter.cpp"), HasSubstr("neverWritten"))));
}

TEST(CompileErrors, WithNothingToGradeTheStatusSaysSo) {
  const Result result = markOf({{{"shape.cpp", "this is not C++"}}, {}, {}});
  EXPECT_EQ(result.status, SubmissionStatus::CompileError);
  EXPECT_EQ(result.score, 0);
}

TEST(CompileErrors, AHookMayMoveToAFileOfItsOwnAndLeaveItsStub) {
  Solution solution = referenceFor({});
  solution.files["zzz/mine.cpp"] = referenceWith().files.at("shape.cpp");
  EXPECT_EQ(markOf(solution, {.only = "base.inertia"}).score, 6);
}

}  // namespace
}  // namespace tumble
