#include "base/rigid-bodies/scene/scene_file.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "base/input/input_error.hpp"

namespace tumble::rigid {
namespace {

const std::string oneBall = "[[body]]\nname = \"ball\"\nsphere = 0.1\n";

Scene sceneFrom(const std::string& text) {
  return readScene(TomlTable::parse(text, "s.toml"));
}

TEST(SceneFile, HasTheDocumentedDefaults) {
  const Scene scene = sceneFrom("[[plane]]\n" + oneBall);
  EXPECT_EQ(scene.gravity, Vec3(0, -9.81, 0));
  EXPECT_EQ(scene.staging.dt, 0.016666666666666666);
  EXPECT_EQ(scene.staging.duration, 10);
  EXPECT_TRUE(scene.collisions && scene.uses.spheres && scene.uses.boxes && scene.uses.joints &&
              scene.uses.stacking);
  const RigidBody& plane = scene.bodies.at(0).body;
  EXPECT_EQ(plane.rotation * Vec3::UnitY(), Vec3(0, 1, 0));
  EXPECT_EQ(std::pair(plane.restitution, plane.friction), std::pair(1.0, 0.0));
  const RigidBody& ball = scene.bodies.at(1).body;
  EXPECT_EQ(std::tuple(ball.mass, ball.restitution, ball.friction, ball.fixed),
            std::tuple(1.0, 0.0, 0.5, false));
}

TEST(SceneFile, ReadsAFileAsPeopleSaveIt) {
  const Scene scene = sceneFrom(
      "\xEF\xBB\xBFuses = [\"stacking\"]\r\n[[body]]\r\nname = \"café\"\r\nsphere = 2\r\ndensity = "
      "3\r\nrotation = [0, 0, 2, 0]\r\n");
  const RigidBody& body = scene.bodies.at(0).body;
  EXPECT_EQ(body.name, "café");
  EXPECT_DOUBLE_EQ(body.mass, 32 * std::numbers::pi);
  EXPECT_EQ(body.rotation.y(), 1);
  EXPECT_TRUE(scene.uses.spheres && !scene.uses.boxes && !scene.uses.joints);
}

TEST(SceneFile, APlaneFacesAlongAnyNormal) {
  for (const Vec3& normal : {Vec3(0, -3, 0), Vec3(1, 0, 0), Vec3(1, -2, 2), Vec3(1e-7, -1, 0)}) {
    std::ostringstream text;
    text << "[[plane]]\nnormal = [" << normal.x() << ", " << normal.y() << ", " << normal.z()
         << "]";
    EXPECT_TRUE((sceneFrom(text.str()).bodies.at(0).body.rotation * Vec3::UnitY())
                    .isApprox(normal.normalized(), 1e-8));
  }
}

TEST(SceneFile, RepeatsABodyInAGrid) {
  const Scene scene = sceneFrom(oneBall + "repeat = [2, 2, 3]\nspacing = [1, 10, 100]");
  ASSERT_EQ(scene.bodies.size(), 12U);
  EXPECT_EQ(scene.bodies[2].body.position, Vec3(0, 0, 100));
  EXPECT_EQ(scene.bodies[11].body.position, Vec3(1, 10, 200));
  EXPECT_EQ(scene.bodies[11].body.name, "ball-12");
}

TEST(SceneFile, ScattersAGridInTheSameWayEveryTime) {
  const std::string text = oneBall + "repeat = [1, 200, 1]\nscatter = [0.01, 0, 0.5]";
  const Scene scene = sceneFrom(text);
  Eigen::AlignedBox3d reached;
  for (const SceneBody& entry : scene.bodies) reached.extend(entry.body.position);
  EXPECT_NEAR(reached.min().x(), -0.0095, 0.0005);
  EXPECT_NEAR(reached.max().z(), 0.475, 0.025);
  EXPECT_EQ(reached.min().y(), 0);
  EXPECT_EQ(sceneFrom(text).bodies[7].body.position, scene.bodies[7].body.position);
}

TEST(SceneFile, EachFaultGivesItsFileLineAndCause) {
  const std::string joint = oneBall + "[[joint]]\na = \"ball\"\nanchor_a = [0, 0, 0]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"dt = 0.1\nduration = = 3", "s.toml:2: "},
      {oneBall + "frction = 1",
       "s.toml:4: unknown key 'frction'; the nearest known key is 'friction'"},
      {"[camera]\ntargt = [0, 0, 0]",
       "s.toml:2: unknown key 'targt'; the nearest known key is 'target'"},
      {oneBall + "mass = 0", "s.toml:4: 'mass' must be positive"},
      {oneBall + "mass = \"1\"", "s.toml:4: 'mass' must be a number"},
      {oneBall + "mass = 1\ndensity = 1", "s.toml:5: give 'mass' or 'density'"},
      {"[[body]]\nname = \"b\"\nbox = [1, -1, 1]",
       "s.toml:3: the half sizes in 'box' must be positive"},
      {"[[body]]\nname = \"b\"\nsphere = nan", "s.toml:3: 'sphere' must be finite"},
      {oneBall + "velocity = [0, inf, 0]", "s.toml:4: 'velocity' must be finite"},
      {oneBall + "position = [0, 1]", "s.toml:4: 'position' must be a list of 3 numbers"},
      {oneBall + "rotation = [0, 0, 0, 0]", "s.toml:4: 'rotation' must not be zero"},
      {oneBall + "restitution = 1.5", "s.toml:4: 'restitution' must be from 0 to 1"},
      {"\n[[body]]\nsphere = 1", "s.toml:2: 'name' is missing"},
      {"[[body]]\nname = \"b\"", "s.toml:1: a body needs either 'sphere'"},
      {oneBall + oneBall, "s.toml:5: the name 'ball' is already taken"},
      {joint + "anchor_b = [0, 0, 0]\nb = \"wrld\"",
       "s.toml:8: nothing is named 'wrld'; the nearest name is 'world'"},
      {joint + "b = \"world\"", "s.toml:4: 'anchor_b' is missing"},
      {"[body]\nname = \"b\"", "s.toml:1: 'body' must be a list of tables"},
      {"uses = [\"box\"]", "s.toml:1: unknown extension 'box'; the nearest is 'boxes'"},
      {"", "s.toml:1: the scene is empty"},
      {"dt = 1e-30", "s.toml:1: duration / dt makes"},
      {oneBall + "scatter = [1, 1, 1]", "s.toml:4: 'scatter' needs 'repeat'"},
      {oneBall + "repeat = [1000, 1000, 1000]",
       "s.toml:4: a scene may have at most 100000 bodies"}};
  for (const auto& each : cases) {
    EXPECT_THAT([&] { sceneFrom(each.first); },
                testing::ThrowsMessage<InputError>(testing::StartsWith(each.second)));
  }
}

}  // namespace
}  // namespace tumble::rigid
