// More scenes with known answers: the near side and the far side of each limit.
#include <numbers>

#include "grader/engine/checks/random.hpp"
#include "grader/rigid-bodies/tests/test_trials.hpp"

namespace tumble::rigid {
namespace {

const Shape quarterCube = Shape::box(Vec3::Constant(0.25));

double moveByTheEnd(const Scene& scene) {
  EngineRun trial = trialOf(scene);
  trial.finish();
  return largestMove(trial);
}

Scene slopeScene(double duration, double tangent, double heading) {
  Scene scene = floorScene(duration);
  const Vec3 downhill = turnBy(heading * upwards) * Vec3::UnitX();
  scene.gravity = earthGravity * (tangent * downhill - upwards).normalized();
  return scene;
}

TEST(AdvancedFriction, HoldsJustUnderItsLimitAndSlidesJustOverIt) {
  for (const double heading : {0.0, 0.4, 0.785, 2.0}) {
    for (const double tangent : {0.49, 0.51}) {
      Scene scene = slopeScene(3, tangent, heading);
      addBody(scene, Shape::box({0.3, 0.1, 0.2}), {0, 0.1, 0});
      const double acceleration = -scene.gravity.y() * std::max(0.0, tangent - 0.5);
      EXPECT_NEAR(moveByTheEnd(scene), acceleration * 3 * 3 / 2, 1e-4) << heading << " " << tangent;
    }
  }
}

TEST(AdvancedFriction, ABallRollsDownhillAtFiveSeventhsOfASlide) {
  Scene scene = slopeScene(2, 0.4, 1);
  addBody(scene, Shape::sphere(0.2), {0, 0.2, 0});
  const double acceleration = acrossNormal(scene.gravity, upwards).norm() * 5 / 7;
  EXPECT_NEAR(moveByTheEnd(scene), acceleration * 2 * 2 / 2, 1e-4);
}

TEST(AdvancedFriction, ATallBoxTipsOnlyWhenItsCentreIsPastItsEdge) {
  for (const double tangent : {0.24, 0.26}) {
    Scene scene = slopeScene(3, tangent, 0);
    addBody(scene, Shape::box({0.1, 0.4, 0.3}), {0, 0.4, 0});
    EXPECT_EQ(moveByTheEnd(scene) > 1e-4, tangent > 0.25);
  }
}

// A rod at θ to the floor, against a smooth wall, stands if μ ≥ 1 / (2 tan θ).
TEST(AdvancedFriction, ALadderStandsOnlyOnARoughEnoughFloor) {
  const double angle = 1;
  for (const double share : {0.9, 1.1}) {
    Scene scene = floorScene(3);
    scene.bodies[0].body.friction = share / (2 * std::tan(angle));
    scene.bodies.push_back({planeBody({Vec3::Zero(), -Vec3::UnitX()})});
    RigidBody& ladder = addBody(scene, Shape::box({1, 0.01, 0.2}), Vec3::Zero());
    ladder.rotation = turnBy(angle * Vec3::UnitZ());
    ladder.position =
        (turnOf(ladder).cwiseAbs() * ladder.shape.halfSizes()).cwiseProduct(Vec3(-1, 1, 0));
    ladder.friction = 0;
    EXPECT_EQ(moveByTheEnd(scene) > 1e-4, share < 1);
  }
}

TEST(AdvancedStacks, AnOverhangStandsAt99PercentOfItsLimitAndFallsAt101) {
  for (const double share : {0.99, 1.01}) {
    Scene scene = emptyScene(4, earthGravity);
    addBody(scene, Shape::box({0.5, 0.1, 0.5}), Vec3::Zero()).fixed = true;
    Vec3 place = Vec3::Zero();
    for (int above = 10; above > 0; --above) {
      place += Vec3(share * 0.5 / above, 0.2, 0);
      addBody(scene, Shape::box({0.5, 0.1, 0.25}), place);
    }
    const double move = moveByTheEnd(scene);
    EXPECT_TRUE(share < 1 ? move < 1e-4 : move > 1) << share << " " << move;
  }
}

TEST(AdvancedStacks, TwistedBoxesOfVeryUnequalMassesStand) {
  Random random(1, "twisted");
  Scene scene = floorScene(5);
  for (double top = 0; scene.bodies.size() <= 30;) {
    const Vec3 half = random.vector(0.2, 0.4).cwiseAbs();
    const Vec3 offset = acrossNormal(random.vector(0, 0.03), upwards);
    RigidBody& box = addBody(scene, Shape::box(half), offset + (top + half.y()) * upwards);
    box.rotation = turnBy(random.between(0, 3) * upwards);
    box.mass = std::pow(10, random.between(-1, 3));
    top += 2 * half.y();
  }
  EXPECT_LT(moveByTheEnd(scene), 1e-3);
}

TEST(AdvancedStacks, AMillionKilogramsRestOnOne) {
  Scene scene = advancedScene("heavy-top");
  scene.bodies.back().body.mass = 1e6;
  scene.bodies.back().body.position.x() = 0.1;
  EXPECT_LT(moveByTheEnd(scene), 1e-4);
}

TEST(AdvancedStacks, ATowerWithGapsLandsAndStands) {
  for (const double restitution : {0.0, 0.3}) {
    Scene scene = advancedScene("uneven-tower");
    scene.bodies.resize(41);
    scene.staging.duration = 5;
    for (SceneBody& entry : scene.bodies) {
      entry.body.position.y() *= 1.004;
      entry.body.restitution = restitution;
    }
    EngineRun trial = trialOf(scene);
    trial.finish();
    const Vec3 top = acrossNormal(trial.start.back().position, upwards) + 19.75 * upwards;
    EXPECT_LT((trial.now.back().position - top).norm(), 0.01) << restitution;
    EXPECT_LT(largestSpeed(trial), 1e-3) << restitution;
  }
}

TEST(AdvancedStacks, ASquarePyramidStands) {
  Scene scene = floorScene(3);
  for (int layer = 0; layer < 7; ++layer) {
    const int side = 7 - layer;
    for (int n = 0; n < side * side; ++n) {
      const Eigen::Vector3i place(2 * (n % side) + layer, 2 * layer + 1, n / side * 2 + layer);
      addBody(scene, quarterCube, 0.25 * place.cast<double>());
    }
  }
  EXPECT_LT(moveByTheEnd(scene), 1e-3);
}

TEST(AdvancedStacks, ATowerStandsBesideACrowd) {
  Scene scene = advancedScene("pit-1000");
  scene.bodies.resize(600);
  scene.bodies.erase(scene.bodies.begin() + 1, scene.bodies.begin() + 5);
  scene.staging.duration = 3;
  for (int i = 0; i < 40; ++i)
    addBody(scene, quarterCube, {50 + 0.01 * (i % 3), 0.25 + 0.5 * i, 0});
  EngineRun trial = trialOf(scene);
  trial.finish();
  EXPECT_LT((trial.now.back().position - trial.start.back().position).norm(), 1e-3);
}

TEST(AdvancedImpacts, ABoxThatLandsFlatBouncesFlat) {
  Scene scene = floorScene(0.8);
  addBody(scene, Shape::box({0.3, 0.1, 0.2}), {0, 1.1, 0}).restitution = 0.7;
  EngineRun trial = trialOf(scene);
  trial.finish();
  const double energy = totalEnergy(trial.now, scene.gravity) / earthGravity - 0.1;
  EXPECT_NEAR(energy, 0.7 * 0.7, 1e-3);
  EXPECT_LT(trial.now[1].angularVelocity.norm(), 1e-4);
}

TEST(AdvancedImpacts, TwoBallsIntoATouchingRowSendTwoOut) {
  Scene scene = emptyScene(1, 0);
  for (int i = 0; i < 7; ++i) {
    RigidBody& ball = addBody(scene, Shape::sphere(0.1), {0.2 * i - (i < 2 ? 0.5 : 0), 0, 0});
    ball.restitution = 1;
    ball.velocity.x() = i < 2 ? 3 : 0;
  }
  EngineRun trial = trialOf(scene);
  trial.finish();
  for (std::size_t i = 0; i < 7; ++i) EXPECT_NEAR(trial.now[i].velocity.x(), i < 5 ? 0 : 3, 1e-4);
}

// Equal smooth balls that meet at the offset b part at right angles, the struck one at asin(b/2r).
TEST(AdvancedImpacts, AGlancingBlowHasTheRightAngleAndANearMissIsAMiss) {
  for (const double speed : {1.0, 30.0, 300.0}) {
    for (const double offset : {0.1, 0.19, 0.202}) {
      Scene scene = emptyScene(2, 0);
      addBody(scene, Shape::sphere(0.1), {-1.03, offset, 0}).velocity.x() = speed;
      addBody(scene, Shape::sphere(0.1), Vec3::Zero());
      for (SceneBody& entry : scene.bodies) {
        entry.body.restitution = 1;
        entry.body.friction = 0;
      }
      EngineRun trial = trialOf(scene);
      trial.finish();
      const double angle = std::asin(std::min(1.0, offset / 0.2));
      const Vec3 right = std::cos(angle) * Vec3(std::cos(angle), -std::sin(angle), 0);
      EXPECT_LT((trial.now[1].velocity / speed - right).norm(), 0.02) << speed << " " << offset;
    }
  }
}

TEST(AdvancedImpacts, NothingFastPassesAThinWall) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed, "shots");
    Scene scene = emptyScene(0.3, 0);
    RigidBody& wall = addBody(scene, Shape::box({0.005, 200, 200}), Vec3::Zero());
    wall.fixed = true;
    wall.restitution = 1;
    const Shape shape =
        seed % 4 == 0 ? Shape::sphere(0.02) : Shape::box(random.vector(0.01, 0.2).cwiseAbs());
    RigidBody& shot = addBody(scene, shape, {-random.between(0.5, 3), 0, 0});
    shot.rotation = random.rotation();
    shot.velocity = random.between(30, 400) * random.direction().cwiseAbs();
    shot.angularVelocity = random.vector(0, 40);
    shot.restitution = random.between(0, 1) * static_cast<double>(random.below(2));
    EngineRun trial = trialOf(scene);
    trial.finish();
    EXPECT_LT(trial.now[1].position.x(), 0) << seed;
    EXPECT_LT(totalEnergy(trial.now, scene.gravity),
              1.001 * totalEnergy(trial.start, scene.gravity))
        << seed;
  }
}

TEST(AdvancedJoints, ALoadedChainFallsOnTheFloorAndStaysWhole) {
  Scene scene = advancedScene("loaded-chain");
  scene.collisions = true;
  scene.staging.duration = 4;
  scene.bodies.push_back({planeBody({-1.5 * upwards, upwards})});
  EngineRun trial = trialOf(scene);
  while (trial.next()) {
    ASSERT_LT(widestJoint(trial), 1e-3) << trial.time();
    for (const RigidBody& link : trial.now) {
      ASSERT_LT(deepestOverlap({link, trial.now.back()}), 5e-3) << trial.time();
    }
  }
  EXPECT_LT(trial.now[19].velocity.norm(), 1e-3);
}

TEST(AdvancedJoints, ATautBridgeHoldsAHeavyBox) {
  Scene scene = emptyScene(1, earthGravity);
  const Vec3 end(0.25, 0, 0);
  for (BodyId id = 1; id <= 10; ++id) {
    addBody(scene, Shape::box({0.25, 0.05, 0.5}), 2 * static_cast<double>(id) * end);
    for (const double z : {-0.5, 0.5}) {
      const Vec3 side(0, 0, z);
      scene.joints.push_back({id - 1, id, side + end, side - end});
      if (id == 10) scene.joints.push_back({0, id, side + 21 * end, side + end});
    }
  }
  addBody(scene, quarterCube, {2.6, 0.4, 0}).mass = 100;
  EngineRun trial = trialOf(scene);
  while (trial.next()) ASSERT_LT(widestJoint(trial), 1e-3) << trial.time();
  // With every joint open by 1 mm, the 5 m span would sag by √(5 × 0.011 / 2).
  EXPECT_NEAR(trial.now.back().position.y(), 0.3, 0.166);
  EXPECT_LT(totalEnergy(trial.now, scene.gravity), totalEnergy(trial.start, scene.gravity));
}

TEST(AdvancedOverlaps, BodiesAtOnePointPartWithoutSpeed) {
  EngineRun trial = trialOf(advancedScene("same-centre"));
  trial.finish();
  EXPECT_LT(deepestOverlap(trial.now), 1e-3);
  EXPECT_LT(largestSpeed(trial), 1e-9);
}

}  // namespace
}  // namespace tumble::rigid
