// What the framework's own share of each simulation must get right, and the mouse.
#include "base/physics/math.hpp"
#include "grader/engine/tests/scene_fixture.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

Vec3 placeOf(const Actor& actor) {
  return Vec3(actor.position.data());
}

TEST_F(CourseScene, AFastParticleDoesNotPassThroughAMeshFromEitherSide) {
  write("sheet.obj", "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4\nf 1 1 2\n");
  start(fileOf("particles", R"(gravity = [0, 0, 0]
    mesh = [{ file = "sheet.obj" }]
    particle = [{ name = "down", position = [0, 1.2, 0], velocity = [0, -50, 0] },
                { name = "up", position = [0.5, -1.2, 0], velocity = [0, 50, 0] },
                { name = "past", position = [1.2, 1.2, 0], velocity = [0, -50, 0] }])"));
  const std::vector<Actor> actors = actorsAt(1);
  EXPECT_NEAR(actors[0].position[1], 0.05, 1e-9);
  EXPECT_NEAR(actors[1].position[1], -0.05, 1e-9);
  EXPECT_NEAR(actors[2].position[1], -48.8, 1e-9);
}

TEST_F(CourseScene, ATerrainHoldsWhatFallsOnItAndNotWhatPassesUnderIt) {
  write("flat.csv", "1,1\n1,1\n");
  start(fileOf("particles", R"(terrain = [{ file = "flat.csv", spacing = 4 }]
    particle = [{ name = "over", position = [2, 2, 2], velocity = [0, -80, 0] },
                { name = "under", position = [-1, 0, 2], velocity = [3, 0, 0] }])"));
  const std::vector<Actor> actors = actorsAt(1);
  EXPECT_NEAR(actors[0].position[1], 1.05, 1e-9);
  EXPECT_NEAR(actors[1].position[1], -9.81 / 2, 1e-9);
}

/// The scene of the crowd, with one figure and these changes.
TomlTable loneDoll(std::vector<std::pair<std::string, std::string>> changes) {
  std::string text = readFile(sourceFolder() / "videos/ragdoll/crowd.toml");
  changes.insert(changes.end(), {{"columns = 10", ""}, {"rows = 10", ""}});
  for (const auto& [from, to] : changes) text.replace(text.find(from), from.size(), to);
  return TomlTable::parse(text, "doll");
}

// It is thrown so that it tumbles and its limbs hit their limits. The step damps a spin ω at the
// rate ω² Δt, which is under 2% in a second here.
TEST_F(CourseScene, AFiguresLimitsDoNotSpinIt) {
  start(loneDoll({{"[floor]", ""}, {"dt = 0.005", "dt = 0.0005\ngravity = [0, 0, 0]"}}));
  const auto angularMomentum = [&](double time) {
    Vec3 momentum = Vec3::Zero();
    Vec3 moment = Vec3::Zero();
    Vec3 total = Vec3::Zero();
    double mass = 0;
    for (const Actor& actor : actorsAt(time)) {
      mass += actor.mass;
      moment += actor.mass * placeOf(actor);
      momentum += actor.mass * Vec3(actor.velocity.data());
      total += actor.mass * placeOf(actor).cross(Vec3(actor.velocity.data()));
    }
    return Vec3(total - moment.cross(momentum) / mass);
  };
  const Vec3 before = angularMomentum(0.11);
  ASSERT_GT(before.norm(), 1);
  EXPECT_LT((angularMomentum(1.11) - before).norm(), 0.02 * before.norm());
}

TEST_F(CourseScene, AThrownFigureComesToRestOnTheFloor) {
  start(loneDoll({{"duration = 4", "duration = 5"}}));
  const std::vector<Actor> before = actorsAt(4);
  for (const Actor& actor : actorsAt(5)) {
    if (actor.mass == 0) continue;
    EXPECT_LT((placeOf(actor) - placeOf(before[actor.id])).norm(), 0.02) << actor.name;
    EXPECT_GE(actor.position[1], actor.halfSizes[1] - 1e-9) << actor.name;
    EXPECT_LT(actor.position[1], 0.6) << actor.name;
  }
}

TEST_F(CourseScene, BallsAreColouredWhileTheyTouch) {
  Playback& playback = start(fileOf("ragdoll", R"(gravity = [0, 0, 0]
    dt = 0.001
    figure = [{ name = "a", restitution = 1, velocity = [1, 0, 0], ball = [{ name = "ball" }] },
              { name = "b", restitution = 1, position = [1.2, 0, 0], ball = [{ name = "ball" }] }])"));
  const auto colourAt = [&](double time) {
    playback.advanceTo(time);
    return playback.picture().figures.at(0).colour;
  };
  const Colour own = colourAt(0.9);
  EXPECT_NE(colourAt(1.02), own);
  EXPECT_EQ(colourAt(1.2), own);
  EXPECT_NEAR(actorsAt(2)[1].velocity[0], 1, 1e-9);
}

TEST_F(CourseScene, TheMouseDrawsAParticleOrABallToItself) {
  for (const auto& [assignment, body] :
       {std::pair{"particles", "particle = [{ name = 'p' }]"},
        {"ragdoll", "figure = [{ name = 'f', ball = [{ name = 'b' }] }]"}}) {
    start(fileOf(assignment, std::string("gravity = [0, 0, 0]\n") + body))
        .pull({0, {}, {1, 2, 3}, 2});
    EXPECT_LT((placeOf(actorsAt(2)[0]) - Vec3(1, 2, 3)).norm(), 1e-6) << assignment;
  }
}

TEST_F(CourseScene, TheMouseDragsATargetByItselfOrByItsArmAndItStays) {
  Playback& playback = start(fileOf("ik", R"(target = [{ name = "t", orbit = [1, 0] }]
    chain = [{ name = "arm", solver = "two-link", target = "t", bone = [{ length = 3 }, { length = 4 }] }])"));
  for (const std::size_t held : {0U, 2U}) {
    playback.reset();
    playback.pull({held, {}, {3, 4, 0.7}, 0.02});
    const std::vector<Actor> actors = actorsAt(1);
    EXPECT_EQ(placeOf(actors[0]), Vec3(3, 4, 0));
    EXPECT_LT((placeOf(actors[2]) - Vec3(3, 2, 0)).norm(), 1e-9);
    EXPECT_NEAR(playback.gauges().at(0).value, 0, 1e-9);
  }
}

TEST_F(CourseScene, EveryOverlayDrawsSomethingAndClothNamesItsParticles) {
  for (const char* scene : {"ragdoll/cones", "ik/limits", "particles/flag"}) {
    Playback& playback =
        start(TomlTable::readFile(sourceFolder() / "videos" / (scene + std::string(".toml"))));
    const std::vector<Actor> actors = actorsAt(0.1);
    EXPECT_THAT(playback.overlayNames(), ::testing::Not(::testing::IsEmpty()));
    for (const std::string& name : playback.overlayNames())
      EXPECT_FALSE(playback.overlay(name).empty());
    if (!contains(scene, "flag")) continue;
    const Surface& cloth = playback.picture().surfaces.at(0);
    ASSERT_EQ(cloth.actors.size(), cloth.vertices.size());
    EXPECT_EQ(cloth.name, "flag");
    EXPECT_NEAR(cloth.vertices.back()[1], actors.at(cloth.actors.back()).position[1], 1e-6);
  }
}

}  // namespace
}  // namespace tumble
