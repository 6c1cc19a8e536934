// A faulty scene is refused with its line and the cause.
#include "grader/engine/tests/scene_fixture.hpp"

namespace tumble {
namespace {

TEST_F(CourseScene, FaultyScenesAreRefusedWithTheirLine) {
  const std::string chain = "[[chain]]\nname = 'c'\nedges = [[1, 0, 0]]\n";
  const std::string doll = "[[figure]]\nname = 'f'\n[[figure.ball]]\nname = 'a'\n";
  const std::string child = doll + "[[figure.ball]]\nname = 'b'\n";
  const std::string arm = "[[chain]]\nname = 'arm'\n";
  for (const auto& [assignment, text, error] : std::vector<std::array<std::string, 3>>{
           {"particles", "sweep = 3", "2: unknown key 'sweep'; the nearest known key is 'sweeps'"},
           {"particles", chain + "count = [1e9]", "5: 'count' takes whole numbers"},
           {"particles", chain + "count = [3]\npin = ['3']", "6: '3' matches no particle"},
           {"particles", chain + "count = [3]\nstiffness = 9", "6: a stick takes 'firmness'"},
           {"particles", chain + "count = [3]\n[[link]]\na = 'c.0'\nb = 'c.7'",
            "8: nothing is named"},
           {"ragdoll", "[[figure]]\nname = 'f'", "2: a figure needs at least one"},
           {"ragdoll", doll + "limit = 20", "6: a figure's first ball is its root"},
           {"ragdoll", child + "parent = 'b'", "8: nothing is named 'b'"},
           {"ragdoll", child + "parent = 'a'", "6: a ball must not start at its parent's centre"},
           {"ragdoll", child + "parent = 'a'\nposition = [1, 0, 0]\nshortest = 2",
            "10: 'shortest' is 2"},
           {"ik", arm, "2: a chain needs from 1"},
           {"ik", arm + "solver = 'track'\nbone = [{length = 1}]",
            "4: this solver is for two bones"},
           {"ik", arm + "bone = [{length = 1, limits = [10, 20]}]", "4: 'limits' is a lower one"},
           {"ik", arm + "bone = [{length = 1, template = 'lim'}]", "4: unknown template 'lim'"},
           {"ik", arm + "parent = 'arm'\nbone = [{length = 1}]", "4: nothing above is named 'arm'"},
           {"ik", "[[target]]\nname = 't'\npath = [[1, 0, 0], [1, 2, 2]]",
            "4: each waypoint is"}}) {
    EXPECT_THAT(errorOf(assignment, text), ::testing::HasSubstr("scene.toml:" + error));
  }
}

}  // namespace
}  // namespace tumble
