// The program as a student uses it: what it prints, what it writes and how it exits.
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <set>
#include <thread>

#include "grader/engine/tests/specimens.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class Commands : public ProgramTest {
 protected:
  std::string at(const std::string& name) const { return ProgramTest::at(name); }

  std::string sceneWith(const std::string& keys) const {
    writeFile(at("scene.toml"), keys + "\n[[body]]\nname = \"ball\"\nsphere = 0.1\n");
    return at("scene.toml");
  }

  std::string solutionAt(const Solution& solution) const {
    writeSolution(solution, at("my work/rigid-bodies"));
    return at("my work");
  }

  void expectEnding(const Words& arguments, int exitCode, const std::string& words) const {
    const Finished done = tumble(arguments);
    EXPECT_EQ(done.exitCode, exitCode) << join(arguments, " ") << "\n" << done.output;
    EXPECT_THAT(done.output, HasSubstr(words));
  }

  /// Reads on until the process has printed `words`. Gives up after two minutes of silence.
  static bool says(const Process& process, const std::string& words) {
    std::string output;
    for (pollfd waiting{process.output(), POLLIN, 0}; !contains(output, words);) {
      char letter = 0;
      if (poll(&waiting, 1, 120000) <= 0 || read(process.output(), &letter, 1) != 1) return false;
      output += letter;
    }
    return true;
  }
};

TEST_F(Commands, CheckExitsAsTheContractSays) {
  expectEnding({"check", "--solution", "reference"}, 0, "score      100 of 100");
  expectEnding({"check"}, 1, "Next: write base.inertia");
  expectEnding({"check", "--solution", solutionAt(referenceFor({"base"}))}, 0,
               "score       60 of 100");
  expectEnding({"check", "--solution", "no-such-folder"}, 2, "no-such-folder");
  expectEnding({"check", "--solution", sourceFolder() / "docs"}, 2, "no solution");
  expectEnding({"check", "--only", "base.inertai.box"}, 2, "the nearest is 'base.inertia.box'");
  expectEnding({"check", "--seed", "-1"}, 2, "whole number");
  expectEnding({"check", "--assignment", "nope"}, 2, "rigid-bodies");
  expectEnding({"check", "--frobnicate"}, 2, "--frobnicate");
  expectEnding({"chek"}, 2, "the nearest is 'check'");
  expectEnding({"check", "--help"}, 0, "Examples:");
}

TEST_F(Commands, TheChecksAnswerGoogleTestsFlagsWithTheVerdictsOfCheck) {
  expectEnding({"--gtest_list_tests"}, 0, "BaseInertia.\n  Sphere\n  Box\n");
  expectEnding({"--gtest_filter=BaseInertia.Box"}, 1, "base.inertia.box not_attempted");
  const std::string solution = solutionAt(referenceWith({{"shape.cpp", "/ 3;", "/ 12;"}}));
  expectEnding(
      {"check", "--solution", solution, "--gtest_filter=BaseInertia.*", "--gtest_output=xml:r.xml"},
      1, "\nhint: ");
  EXPECT_THAT(readFile(at("r.xml")), HasSubstr(R"(name="BaseInertia" tests="2" failures="1")"));
  const std::string slip =
      solutionAt(referenceWith({{"tensor.cpp", "body.inverseInertia()", "body.inertia"}}));
  expectEnding({"--solution", slip, "--gtest_filter=BaseImpulse.Angular"}, 0, "earns its points");
  // Assignments share the names of some suites, and must not meet in the registry.
  for (const std::string name : {"rigid-bodies", "particles", "ragdoll", "ik"}) {
    expectEnding({"--assignment", name, "--solution", "reference", "--gtest_brief=1"}, 0, "PASSED");
  }
  expectEnding({"doctor", "--gtest_list_tests"}, 2, "only `check`");
}

TEST_F(Commands, AMissingCompilerIsTheGradersFault) {
  Command command = commandFor({"check"});
  command.environment = {"TUMBLE_CXX=no-such-compiler", "PATH=/usr/bin",
                         "TUMBLE_CACHE=" + at("cache")};
  const Finished done = run(command);
  EXPECT_EQ(done.exitCode, 3);
  EXPECT_THAT(done.output, HasSubstr("no-such-compiler"));
}

TEST_F(Commands, AFailurePrintsItsReplayAndIsWrittenAsJson) {
  const std::string solution = solutionAt(referenceWith({{"shape.cpp", "/ 3;", "/ 12;"}}));
  const Finished done =
      tumble({"check", "--solution", solution, "--seed", "7", "--json", at("new/r.json")});
  EXPECT_EQ(done.exitCode, 1);
  EXPECT_THAT(done.output,
              HasSubstr("FAILED base.inertia.box (0 of 3)   " + solution +
                        "/rigid-bodies/shape.cpp, handout section 1.1\n  box with half sizes"));
  EXPECT_THAT(done.output, HasSubstr("  again: tumble check --solution '" + solution +
                                     "' --only base.inertia.box --seed 7\n"));

  const auto json = nlohmann::json::parse(readFile(at("new/r.json")));
  EXPECT_EQ(json["schema"], 1);
  EXPECT_EQ(json["status"], "graded");
  EXPECT_EQ(json["score"], 100);
  EXPECT_EQ(json["parts"][0], nlohmann::json({{"id", "base"}, {"score", 57}, {"max_score", 60}}));
  EXPECT_EQ(json["checks"][1]["status"], "failed");
  EXPECT_EQ(json["checks"][1]["part"], "base");
}

TEST_F(Commands, DebugRunsTheSolutionInTheProgramsOwnProcess) {
  Solution solution = referenceRunning(
      "std::printf(\"pid %d.\\n\", getpid()); std::fflush(stdout);", "#include <unistd.h>");
  std::erase_if(solution.files, [](const auto& file) { return file.first != "shape.cpp"; });
  Process process(commandFor(
      {"check", "--debug", "--only", "base.inertia", "--solution", solutionAt(solution)}));
  EXPECT_TRUE(says(process, fmt::format("pid {}.", process.id())));
  EXPECT_EQ(process.wait().exitCode, 0);
}

TEST_F(Commands, WatchChecksAgainAtASaveAndLeadsWithTheNextFix) {
  const Process process(
      commandFor({"check", "--watch", "--solution", solutionAt(referenceFor({}))}));
  ASSERT_TRUE(says(process, "Next: write base.inertia"));
  writeFile(at("my work/rigid-bodies/shape.cpp"),
            referenceWith({{"shape.cpp", "/ 3;", "/ 12;"}}).files.at("shape.cpp"));
  ASSERT_TRUE(says(process, "FAILED base.inertia.box"));
  writeFile(at("my work/rigid-bodies/shape.cpp"), referenceWith().files.at("shape.cpp"));
  EXPECT_TRUE(says(process, "Next: write base.points"));
}

TEST_F(Commands, AStubThatIsLeftInOrASlipOfSyntaxIsNamedOnce) {
  const auto checkWith = [&](const std::string& code) {
    const Solution solution = referenceWith({{"position.cpp", "dt * body.velocity;", code}});
    return tumble({"check", "--only", "base", "--solution", solutionAt(solution)}).output;
  };
  const std::string left = checkWith("dt * body.velocity;\nnotAttempted(\"base.position\");");
  EXPECT_THAT(left, testing::ContainsRegex("position.cpp:[0-9]+ still calls notAttempted"));
  EXPECT_THAT(left, HasSubstr("checks wait for base.position."));
  const std::string broken = checkWith("dt * body.velocity");
  EXPECT_EQ(broken.find("error:"), broken.rfind("error:")) << broken;
  EXPECT_THAT(broken, HasSubstr("Next: fix the compile error"));
  EXPECT_FALSE(contains(tumble({"check"}).output, "still calls"));
}

TEST_F(Commands, ABadSceneIsBadInputToEveryCommand) {
  const std::string scene = sceneWith("\ngravty = [0, 0, 0]");
  const std::string error = scene + ":2: unknown key 'gravty'; the nearest known key is 'gravity'";
  expectEnding({"simulate", scene, "--csv", at("out.csv")}, 2, error);
  expectEnding({"render", scene, "--out", at("out")}, 2, error);
  expectEnding({"view", scene}, 2, error);
  expectEnding({"simulate", at("absent.toml"), "--csv", at("out.csv")}, 2, "absent.toml");
  expectEnding({"simulate", "racket-x", "--csv", at("")}, 2, "is a folder");
  EXPECT_FALSE(fs::exists(at("out.csv")) || fs::exists(at("out")));
}

TEST_F(Commands, ABrokenSimulationExitsWithOneAndKeepsItsGoodRows) {
  const std::string scene = sceneWith("dt = 0.1");
  const auto simulateWith = [&](const std::string& code, const std::string& pattern) {
    const Solution solution =
        referenceWith({{"step.cpp", "world.defaultStep(dt);",
                        "world.defaultStep(dt); if (world.time > 0.25) " + code}});
    fs::remove(at("out.csv"));
    const Finished done =
        tumble({"simulate", scene, "--csv", at("out.csv"), "--solution", solutionAt(solution)});
    EXPECT_EQ(done.exitCode, 1) << code;
    EXPECT_THAT(done.output, testing::ContainsRegex(pattern));
    EXPECT_EQ(split(readFile(at("out.csv")), '\n').size(), 5U) << "the header and four good steps";
  };
  simulateWith("std::exit(0);", "ended the program .exit code 0");
  simulateWith(R"({ std::puts("my last words"); std::abort(); })",
               "my last words.*crashed at step.cpp:[0-9]+");
  simulateWith("for (;;) {}", "at step.cpp:[0-9]+: is this an endless loop");
  simulateWith("world.bodies[1].position.y() = NAN;",
               "at 0.4 s .step 4., 'ball' has a position that is NaN");
  expectEnding({"simulate", scene, "--csv", at("out.csv")}, 1, "not attempted");
}

TEST_F(Commands, OnlyTakesAFileByItsNameItsPathOrTheHooksThatItHolds) {
  Solution solution = referenceWith();
  solution.files["mine.cpp"] = solution.files.at("points.cpp");
  solution.files.erase("points.cpp");
  const std::string folder = solutionAt(solution);
  const auto tasksOf = [&](const std::string& only) {
    EXPECT_EQ(tumble({"check", "--solution", folder, "--only", only, "--json", "r.json"}).exitCode,
              0);
    const auto result = nlohmann::json::parse(readFile(at("r.json")));
    std::set<std::string> tasks;
    for (const auto& check : result["checks"]) tasks.insert(check["task"].get<std::string>());
    return tasks;
  };
  EXPECT_THAT(tasksOf("shape.cpp"), testing::ElementsAre("base.inertia"));
  EXPECT_THAT(tasksOf("student/rigid-bodies/Shape.cpp"), testing::ElementsAre("base.inertia"));
  EXPECT_THAT(tasksOf("mine.cpp"), testing::ElementsAre("base.points"));
  expectEnding({"check", "--only", "shap.cpp"}, 2, "the nearest file that does is 'shape.cpp'");
}

TEST_F(Commands, AnInterruptedRunKeepsTheOldFileAndLeavesNoOther) {
  writeFile(at("out/run.csv"), "old");
  Process process(commandFor(
      {"simulate", sceneWith("dt = 1e-7"), "--solution", "reference", "--csv", at("out/run.csv")}));
  const auto files = [&] { return std::distance(fs::directory_iterator(at("out")), {}); };
  while (files() < 2 && !process.hasEnded())
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  kill(process.id(), SIGINT);
  EXPECT_EQ(process.wait().signal, SIGINT);
  EXPECT_EQ(files(), 1);
  EXPECT_EQ(readFile(at("out/run.csv")), "old");
}

#if TUMBLE_GRAPHICS

TEST_F(Commands, WithNoDisplayViewPointsToRender) {
  Command command = commandFor({"view", "racket-x"});
  command.environment.emplace();
  const Finished done = run(command);
  EXPECT_EQ(done.exitCode, 2);
  EXPECT_THAT(done.output, HasSubstr("tumble render"));
}

std::string probeVideo(const std::string& file) {
  return trimmed(run({{"ffprobe", "-v", "error", "-show_entries",
                       "stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_frames", "-of",
                       "csv=p=0", file}})
                     .output);
}

TEST_F(Commands, RenderWritesTheRequiredVideosOfThePartsAttempted) {
  expectEnding({"render", "--out", at("none")}, 1, "no video");
  expectEnding({"render", "--out", at("out"), "--solution",
                solutionAt(referenceFor({"base", "spheres", "stacking"}))},
               0, "wrote");
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(at("out"))) {
    names.push_back(entry.path().filename());
    EXPECT_THAT(probeVideo(entry.path()), testing::StartsWith("h264,1280,720,yuv420p,30/1,"));
  }
  EXPECT_THAT(names, testing::UnorderedElementsAre("racket-x.mp4", "racket-y.mp4", "racket-z.mp4",
                                                   "billiards.mp4", "sphere-tube.mp4"));
}

TEST_F(Commands, RenderTakesAnySizeRateAndSpeedWhateverTheStep) {
  const std::vector<std::string> render{"render",     sceneWith("dt = 0.07\nduration = 0.7"),
                                        "--solution", "reference",
                                        "--out",      at("out")};
  const auto with = [&](std::vector<std::string> options) {
    options.insert(options.begin(), render.begin(), render.end());
    return options;
  };
  expectEnding(with({"--size", "321x200"}), 2, "two even numbers");
  expectEnding(with({"--blur", "2"}), 2, "from 0 to 1");
  expectEnding(with({"--show", "contact"}), 2, "it has: contacts, normals");
  expectEnding(with({"--size", "200x320", "--fps", "50", "--speed", "0.5", "--blur", "0.5",
                     "--show", "contacts,impulses"}),
               0, "wrote");
  EXPECT_EQ(probeVideo(at("out/scene.mp4")), "h264,200,320,yuv420p,50/1,70");
}

TEST_F(Commands, ACrashStillGivesTheVideoUpToThatMoment) {
  const Solution solution =
      referenceWith({{"step.cpp", "world.defaultStep(dt);",
                      "world.defaultStep(dt); if (world.time > 0.5) std::abort();"}});
  expectEnding({"render", sceneWith(""), "--out", at("out"), "--solution", solutionAt(solution)}, 1,
               "crashed at step.cpp");
  const int frames = std::stoi(split(probeVideo(at("out/scene.mp4")), ',').back());
  EXPECT_GT(frames, 15);
  EXPECT_LT(frames, 100) << "of 300";
}

#endif

}  // namespace
}  // namespace tumble
