// Scenes with scripts and files, run as users run them.
#include "base/input/csv_table.hpp"
#include "base/rigid-bodies/scene/scene_file.hpp"
#include "grader/engine/scenes/playback.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/tests/program_fixture.hpp"

namespace tumble::rigid {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Scripts : public ProgramTest {
 protected:
  /// Starts a weightless scene of 1 s with this script, in the advanced solution.
  Playback& start(const std::string& script, const std::string& more = "gravity = [0, 0, 0]") {
    writeFile(at("my.lua"), script);
    writeFile(at("my.toml"), "script = 'my.lua'\nduration = 1\n" + more);
    playback_ = openScene(TomlTable::readFile(at("my.toml")));
    playback_->start(connection_, {.drawing = true});
    return *playback_;
  }

  Playback& play(const std::string& script, const std::string& more = "gravity = [0, 0, 0]") {
    start(script, more).advanceTo(1);
    return *playback_;
  }

  std::vector<Actor> endOf(const std::string& script,
                           const std::string& more = "gravity = [0, 0, 0]") {
    EXPECT_EQ(play(script, more).failure(), "");
    return playback_->actors();
  }

  Finished simulate(const std::string& scene) const {
    return tumble(
        {"simulate", scene, "--solution", "reference", "--every", "60", "--csv", "out.csv"});
  }

 private:
  LocalConnection connection_{TUMBLE_ADVANCED};
  std::unique_ptr<Playback> playback_;
};

const std::string oneBall = "add_body{ name = 'b', sphere = 0.1, mass = 4 }\n";

TEST_F(Scripts, AForceActsForTheWholeStepInEitherSolution) {
  const std::string push = oneBall + "function step(time, dt) add_force('b', {2, 0, 0}) end";
  EXPECT_NEAR(endOf(push).at(0).velocity[0], 0.5, 1e-12);
  ASSERT_THAT(simulate("my.toml"), endsWith(0, ""));
  EXPECT_NEAR(std::stod(splitCsv(readFile(at("out.csv")), ',').rows.back().cells.at(9)), 0.5,
              1e-12);
}

TEST_F(Scripts, ImpulsesTorquesAndStateHaveTheirMeanings) {
  const Actor ball = endOf(oneBall + R"(
    set_position('b', {1, 2, 3})
    add_impulse('b', {0, 0.8, 0}, position('b') + vec(0.1, 0, 0))
    assert(math.abs(velocity('b').y - 0.2) < 1e-12 and mass('b') == 4 and rotation('b')[1] == 1)
    function step() add_torque('b', {0, 0, 0.016}) end)")
                         .at(0);
  EXPECT_NEAR(ball.position[1], 2.2, 1e-12);
  EXPECT_NEAR(ball.angularVelocity[2], 5 + 1, 1e-9);
}

TEST_F(Scripts, ItAddsBodiesJointsAndObstaclesAsItRuns) {
  writeFile(at("floor.obj"), "v -9 0 -9\nv 9 0 -9\nv 0 0 9\nf 1 2 3\n");
  const std::vector<Actor> actors =
      endOf(R"(
    function step(time)
      if time < 0.25 or #bodies() > 1 then return end
      add_mesh{ file = 'floor.obj', position = {0, -0.2, 0} }
      add_body{ name = 'late', capsule = {0.1, 0}, repeats = {2, 1, 1}, spacing = {1, 0, 0} }
      add_joint{ a = 'world', b = 'late-2', anchor_a = position('late-2'), anchor_b = {0, 0, 0} }
    end)",
            "[[body]]\nname = 'early'\nsphere = 0.1\nposition = [5, 9, 0]");
  ASSERT_EQ(actors.size(), 3U);
  EXPECT_NEAR(actors[1].position[1], -0.1, 1e-3);
  EXPECT_NEAR(actors[2].position[1], 0, 1e-3);
}

TEST_F(Scripts, ItHearsOfEachNewContactOnce) {
  const std::string script = R"(
    add_plane{}
    add_body{ name = 'b', sphere = 0.1, position = {0, 0.9, 0}, restitution = BOUNCE }
    local count = 0
    function on_contact(a, b, point, normal)
      assert(a == 'b' and b == 'plane' and normal.y == 1 and math.abs(point.y) < 0.01)
      count = count + 1
      set_caption(count .. ' hits')
    end)";
  // It lands after 0.40 s and, with half its speed, again after 0.81 s and 1.01 s.
  EXPECT_EQ(play("BOUNCE = 0.5" + script, "").picture().caption, "2 hits");
  EXPECT_EQ(play("BOUNCE = 0" + script, "").picture().caption, "1 hits");
}

TEST_F(Scripts, ItDrawsMovesTheCameraAndTakesKeys) {
  Playback& run = start(oneBall + R"(
    function on_key(key) if key == 'up' then set_velocity('b', {0, 1, 0}) end end
    function step(time) set_camera({0, 0, 5}, position('b')); draw_text({0, 0, 0}, 'here') end)");
  run.advanceTo(0.5);
  run.press("up");
  run.advanceTo(1);
  EXPECT_NEAR(run.actors().at(0).position[1], 0.5, 1e-12);
  EXPECT_NEAR(run.picture().camera.value_or(Camera()).target[1], 0.5, 0.02);
  EXPECT_EQ(run.picture().figures.back().text, "here");
}

TEST_F(Scripts, EveryRunIsTheSame) {
  const std::string script = R"(
    math.randomseed()
    for name in pairs{ d = 1, a = 1, c = 1, b = 1 } do add_body{ name = name, sphere = 0.01, position = {math.random(), 0, 0} } end)";
  Playback& run = play(script);
  const std::string first = run.csvRows();
  EXPECT_EQ(run.actors().at(2).name, "c");
  run.reset();
  run.advanceTo(1);
  EXPECT_EQ(run.csvRows(), first);
}

TEST_F(Scripts, EachFaultNamesTheScriptAndTheLine) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"x = = 1", "unexpected symbol"},
           {"add_bdy{}", "global 'add_bdy'"},
           {"add_body{ name = 'c', sphere = 1, frction = 1 }",
            "the nearest known key is 'friction'"},
           {"add_body{ name = 'b', sphere = 1 }", "already taken"},
           {"add_body{ name = 'c', sphere = 0/0 }", "must be finite"},
           {"function step() add_force('c', {1, 0, 0}) end", "is named 'c'"},
           {"add_force('b', {1, 0})", "argument 2 must be three finite numbers"},
           {"error({})", "not text"},
           {"local v = vec(1, 2, 3) * vec(1, 2, 3)", "use dot or cross"},
           {"draw_colour{255, 0, 0}", "from 0 to 1"},
           {"local v = vec(1, 2, 3) + 1", "attempt to index"},
           {"local function f() return 1 + f() end f()", ""},
           {"local t = {} while true do t[#t + 1] = ('x'):rep(1e6) end", "64 MB"},
           {"io.open('my.lua')", "global 'io'"},
           {"os.execute('true')", "global 'os'"},
           {"require('io')", "global 'require'"},
           {"dofile('my.lua')", "global 'dofile'"},
           {"setmetatable({}, { __gc = print })", "__gc"},
           {"add_mesh{ file = '../x.obj' }", "not in the scene's folder"},
           {"add_mesh{ file = 'my.toml' }", "my.toml:1: 'script' starts no line"},
           {"function step() while true do pcall(function() while true do end end) end end",
            "endless loop"},
           {"table.sort({1, 2}, function() while true do xpcall(function() repeat until false end, "
            "print) end end)",
            "endless loop"}}) {
    EXPECT_THAT(play(oneBall + line).failure(), AllOf(HasSubstr("my.lua:2: "), HasSubstr(cause)))
        << line;
  }
}

TEST_F(Scripts, AScriptIsASceneByItselfAndItsEndlessLoopStopsTheWorker) {
  writeFile(at("loop.lua"),
            "\xEF\xBB\xBF" + oneBall + "function step(time)\r\n  while time > 1.5 do end\r\nend");
  EXPECT_THAT(simulate("loop.lua"), endsWith(1, "loop.lua:3: the script has run for a second"));
  EXPECT_THAT(readFile(at("out.csv")), HasSubstr("\n1,b,"));
}

TEST_F(Scripts, ASolutionThatLacksAHookIsToldWhichAndMeetsNoNewShape) {
  writeFile(at("limb.toml"), "[[body]]\nname = 'limb'\ncapsule = [0.05, 0.3]");
  EXPECT_THAT(simulate("limb.toml"),
              endsWith(1, "has a capsule, which needs the hook anyShapeMoment"));

  // It also has things of its own with the new hooks' names.
  for (const char* name : {"shape", "points", "tensor", "impulse", "velocity", "position"}) {
    writeFile(at("old") / (name + std::string(".cpp")),
              readFile(sourceFolder() / "reference/rigid-bodies" / (name + std::string(".cpp"))));
  }
  writeFile(at("old/own.cpp"), R"(#include "base/rigid-bodies/hooks.hpp"
    namespace tumble::rigid { struct Triangle {}; struct Mesh {}; struct Hull {}; int nearestOnTriangle(int i) { return i; } })");
  EXPECT_THAT(tumble({"simulate", "half-pipe", "--solution", "old", "--csv", "out.csv"}),
              endsWith(1, "the task levels.mesh is not attempted"));
  const Finished marked = tumble({"check", "--solution", "old", "--only", "base"});
  EXPECT_THAT(marked, endsWith(0, "60 of 60"));
  EXPECT_THAT(marked.output, Not(HasSubstr("nearestOnTriangle")));
}

TEST_F(Scripts, ATerrainRepeatsWithNoCliffWhetherOrNotItsSidesMatch) {
  const auto periodOf = [&](const std::string& heights) {
    writeFile(at("hills.csv"), heights);
    writeFile(at("hills.toml"), "[[terrain]]\nfile = 'hills.csv'\nspacing = 2\nrepeat = true");
    return readScene(TomlTable::readFile(at("hills.toml"))).bodies.at(0).body.shape.mesh().period();
  };
  EXPECT_EQ(periodOf("0,1,0\n2,3,2\n0,1,0"), Vec3(4, 0, 4));
  EXPECT_EQ(periodOf("0,1,5\n2,3,2\n0,1,5"), Vec3(6, 0, 4));
}

TEST_F(Scripts, ABadFileIsRefusedWithItsNameAndTheCause) {
  writeFile(at("flat.obj"), "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 1 0 1\n");
  writeFile(at("huge.obj"), std::string(9 << 20, '#'));
  for (const auto& [tables, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[[body]]\nname = 'a'\nhull = 'flat.obj'", "flat.obj: the vertices lie in one plane"},
           {"[[mesh]]\nfile = 'flat.obj'", "flat.obj:4: the file ends, and has no face"},
           {"[[mesh]]\nfile = 'huge.obj'", "huge.obj is larger than 8 MiB"},
           {"[[level]]\nfile = 'flat.obj'", "flat.obj: this is not a Quake 3 level"},
           {"script = 'absent.lua'", "absent.lua: No such file"}}) {
    writeFile(at("bad.toml"), tables);
    EXPECT_THAT(simulate("bad.toml"), endsWith(2, cause));
  }
}

TEST_F(Scripts, OnlyACourseThatAsksHasThePartLevels) {
  EXPECT_THAT(tumble({"check", "--only", "levels"}), endsWith(2, "add_parts"));
  ASSERT_THAT(tumble({"init", "course"}), endsWith(0, ""));
  ASSERT_THAT(tumble({"starter", "--course", "course", "--out", "plain"}), endsWith(0, ""));
  writeFile(at("course/rigid-bodies/settings.toml"), "add_parts = ['levels']");
  ASSERT_THAT(tumble({"starter", "--course", "course", "--out", "with"}), endsWith(0, ""));
  for (const char* file :
       {"student/rigid-bodies/sphere_mesh.cpp", "videos/rigid-bodies/half-pipe.obj",
        "grader/rigid-bodies/checks/levels_fixture.hpp"}) {
    EXPECT_FALSE(exists(at("plain") / file));
    EXPECT_TRUE(exists(at("with") / file));
  }
  for (const char* file : {"docs/handouts/rigid-bodies.md", "grader/rigid-bodies/rubric.toml"}) {
    EXPECT_THAT(readFile(at("plain") / file), Not(HasSubstr("levels")));
    EXPECT_THAT(readFile(at("with") / file), HasSubstr("levels.edges"));
  }
  EXPECT_THAT(tumble({"check", "--course", "course", "--only", "levels"}), endsWith(1, "0 of 20"));
}

TEST_F(Scripts, ThePartLevelsMarksItsKnownSolutionsRightly) {
  ASSERT_THAT(tumble({"init", "course"}), endsWith(0, ""));
  writeFile(at("course/rigid-bodies/settings.toml"),
            "add_parts = ['levels']\nleave_out = ['boxes', 'joints', 'stacking']");
  EXPECT_THAT(tumble({"calibrate", "--course", "course", "--only", "levels", "--seed", "1"}),
              endsWith(0, ""));
  for (const std::string solution : {"rigid-bodies", "advanced"}) {
    EXPECT_THAT(tumble({"check", "--course", "course", "--only", "levels", "--solution",
                        sourceFolder() / "reference" / solution}),
                endsWith(0, "20 of 20"));
  }
}

}  // namespace
}  // namespace tumble::rigid
