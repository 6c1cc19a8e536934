// An endless loop is named and soon over, and what the machine does to a worker costs no point.
#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "grader/engine/tests/specimens.hpp"

namespace tumble {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::StartsWith;

std::string lineOf(const Solution& solution, const std::string& file, const std::string& text) {
  const std::string& source = solution.files.at(file);
  return fmt::format("{}:{}", file,
                     1 + std::ranges::count(source.substr(0, source.find(text)), '\n'));
}

TEST(Hangs, ALoopThatManyChecksReachGetsItsFullTimeOnce) {
  const Solution solution =
      referenceWith({{"points.cpp", "return body.position + body.rotation * bodyPoint;",
                      "Vec3 p = bodyPoint;\nwhile (p.norm() >= 0) {\np = body.rotation * "
                      "p;\np.normalize();\n}\nreturn p;"}});
  const Marker marker(defaultAssignment, {}, Profile::Check, Confinement::On);
  Progress quiet(false);
  const Build build = marker.builder().build(solution, 2, quiet);
  const Result result = marker.mark(solution, build, {.jobs = 8}, quiet);
  EXPECT_THAT(lossesIn(result), ElementsAre("base.points.to-world"));
  EXPECT_THAT(
      checkIn(result, "base.points.to-world").message,
      HasSubstr("at " + lineOf(solution, "points.cpp", "while") + ": is this an endless loop?"));
  // This is what the limits granted, and no measure of speed.
  EXPECT_LT(build.hangs->secondsSpent(), 2 * marker.rubric().checkCpuSeconds);
}

TEST(Hangs, ASlowHookElsewhereKeepsItsPoints) {
  const Solution solution = referenceWith(
      {{"collide.cpp", "++sweep) {", "sweep += 0) {"},
       {"collide.cpp", "if (settled) return;", ""},
       {"joint_filter.cpp", "return true;",
        "static const bool once = [] { for (const auto start = clock(); clock() - start "
        "< CLOCKS_PER_SEC / 2;) {} return true; }(); return once;"}});
  const Result result = markOf(solution);
  EXPECT_THAT(lossesIn(result), Each(StartsWith("spheres.")));
  EXPECT_THAT(checkIn(result, "spheres.collide.pairs").message,
              HasSubstr(lineOf(solution, "collide.cpp", "for (int sweep")));
}

TEST(Hangs, ALoopOrCrashAtStartCostsOnlyItsFile) {
  for (const auto& [code, status] : {std::pair("for (;;) {}", CheckStatus::TimedOut),
                                     std::pair("std::exit(1);", CheckStatus::Crashed)}) {
    const Result result = markOf(
        referenceRunning("", fmt::format("const bool ready = [] {{ {} return true; }}();", code)));
    EXPECT_THAT(lossesIn(result), Each(StartsWith("base.")));
    EXPECT_EQ(partIn(result, "base"), 51);
    EXPECT_EQ(checkIn(result, "base.inertia.box").status, status);
    EXPECT_THAT(
        checkIn(result, "base.inertia.box").message,
        HasSubstr(status == CheckStatus::TimedOut ? "shape.cpp:1" : "shape.cpp was left out"));
  }
}

/// Marks a solution whose first `times` workers each get `signal` from this process. Each of them
/// tells its id through a file, and waits.
Result markUnder(int signal, int times) {
  const ScratchFolder scratch;
  const fs::path wanted = scratch.path() / "wanted";
  const fs::path id = scratch.path() / "id";
  const Solution solution = referenceRunning(
      fmt::format(
          "if (std::ifstream(\"{}\")) {{ std::ofstream(\"{}\") << getpid() << '\\n'; sleep(2); }}",
          wanted.string(), id.string()),
      "#include <unistd.h>\n#include <fstream>");
  writeFile(wanted, "");
  std::atomic<bool> over = false;
  std::thread meddler([&] {
    for (int left = times; left > 0 && !over;
         std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
      const std::string text = exists(id) ? readFile(id) : "";
      if (!text.ends_with('\n')) continue;
      fs::remove(id);
      if (--left == 0) fs::remove(wanted);
      kill(std::stoi(text), signal);
    }
  });
  Result result = markOf(solution, {.only = "base.inertia.sphere"});
  over = true;
  meddler.join();
  return result;
}

TEST(TheMachine, AWorkerThatIsKilledOrStoppedIsRunAgain) {
  for (const int signal : {SIGKILL, SIGSEGV, SIGSTOP}) {
    EXPECT_EQ(markUnder(signal, 1).score, 3) << signal;
  }
}

TEST(TheMachine, IfThatGoesOnThereIsNoScore) {
  const Result result = markUnder(SIGTERM, 99);
  EXPECT_EQ(result.status, SubmissionStatus::GraderFault);
  EXPECT_FALSE(result.score);
}

TEST(TheMachine, IsNotBlamedForWhatASolutionSays) {
  const Result result =
      markOf(referenceRunning("", "#error No space left on device"), {.only = "base.inertia"});
  EXPECT_EQ(result.status, SubmissionStatus::CompileError);
  EXPECT_EQ(result.score, 0);
}

}  // namespace
}  // namespace tumble
