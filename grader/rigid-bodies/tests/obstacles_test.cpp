// The advanced solution on meshes, terrains and levels, and with capsules and hulls.
#include <numbers>

#include "base/geometry/level_file.hpp"
#include "base/tests/level_writer.hpp"
#include "grader/engine/checks/random.hpp"
#include "grader/rigid-bodies/tests/test_trials.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"

namespace tumble::rigid {
namespace {

/// A square about the origin in the plane y = 0, then turned.
TriangleMesh squareOf(std::size_t cells, double width, const Quat& turn = Quat::Identity()) {
  const auto at = [&](std::size_t line) {
    return width * (static_cast<double>(line) / static_cast<double>(cells) - 0.5);
  };
  TriangleMesh mesh;
  mesh.addGrid(cells + 1, cells + 1,
               [&](std::size_t i, std::size_t j) { return Vec3(turn * Vec3(at(i), 0, at(j))); });
  return mesh;
}

Scene meshScene(double duration, TriangleMesh mesh, double gravity = earthGravity) {
  Scene scene = emptyScene(duration, gravity);
  scene.bodies.push_back({meshBody(Mesh(std::move(mesh)))});
  return scene;
}

Shape hullOf(const std::vector<Vec3>& points) {
  return Shape::hull(Hull(convexHull(points, "test")));
}

/// A box, as a hull whose own axes are not the box's.
Shape boxAsHull(const Vec3& half, const Quat& hullFromBox) {
  std::vector<Vec3> points{Vec3::Zero() + Vec3(1, 2, 3)};
  for (const Vec3& corner : Shape::box(half).corners())
    points.emplace_back(hullFromBox * corner + Vec3(1, 2, 3));
  return hullOf(points);
}

const Quat oddTurn = turnBy({0.4, -0.9, 0.3});

std::vector<Shape> everyShape(double size) {
  return {Shape::sphere(size), Shape::box(size * Vec3(1, 1.3, 1.6)),
          Shape::capsule(size, 1.5 * size), boxAsHull(size * Vec3(1, 1.3, 1.6), oddTurn)};
}

RigidBody lastBodyAtTheEnd(const Scene& scene) {
  EngineRun trial = trialOf(scene);
  trial.finish();
  return trial.now.back();
}

/// A floor of 12 × 12 brushes, whose hidden sides meet at every seam.
TriangleMesh tiledFloor() {
  LevelWriter level;
  for (int i = -6; i < 6; ++i) {
    for (int j = -6; j < 6; ++j) level.addBlock(Vec3(i, j, -1), Vec3(i + 1, j + 1, 0));
  }
  return parseBsp(level.bytes(), "floor").mesh;
}

TEST(AdvancedMeshes, ABallRollsDownHundredsOfTrianglesAtFiveSevenths) {
  for (const double slope : {0.1, 0.35, 0.6}) {
    const Quat turn = turnBy(0.7 * upwards) * turnBy(slope * Vec3::UnitZ()) * turnBy(0.2 * upwards);
    Scene scene = meshScene(1.5, squareOf(20, 12, turn));
    addBody(scene, Shape::sphere(0.2), turn * Vec3(0, 0.2, 0));
    const double speed = 5.0 / 7 * earthGravity * std::sin(slope) * 1.5;
    EXPECT_NEAR(lastBodyAtTheEnd(scene).velocity.norm(), speed, 1e-4 * speed) << slope;
  }
}

TEST(AdvancedMeshes, AnySmoothBodyCrossesSeamsWithoutLosingSpeed) {
  for (const TriangleMesh& floor : {squareOf(40, 12), tiledFloor()}) {
    for (const Vec3& velocity :
         {Vec3(0.02, 0, 0.01), Vec3(2, 0, 0), Vec3(-3, 0, 4.2), Vec3(30, 0, 11)}) {
      for (std::size_t kind = 0; kind < 4; ++kind) {
        Scene scene = meshScene(std::min(3.0, 5 / velocity.norm()), floor);
        RigidBody& body = addBody(scene, everyShape(0.1)[kind], {-0.13, 0.1, -0.17});
        body.rotation = turnBy(0.3 * static_cast<double>(kind - 1) * upwards) *
                        turnBy(std::numbers::pi / 2 * Vec3::UnitZ()) *
                        (kind == 3 ? oddTurn.conjugate() : Quat::Identity());
        body.velocity = velocity;
        body.friction = 0;
        const RigidBody end = lastBodyAtTheEnd(scene);
        EXPECT_LT((end.velocity - velocity).norm(), 1e-4) << kind << " at " << velocity.x();
        EXPECT_LT(end.angularVelocity.norm(), 1e-3) << kind << " at " << velocity.x();
        EXPECT_NEAR(end.position.y(), 0.1, 2e-4) << kind << " at " << velocity.x();
      }
    }
  }
}

// A level floor can push only upwards, however the body tumbles onto it.
TEST(AdvancedMeshes, AnySmoothBodyThatLandsOnSeamsKeepsItsHorizontalSpeed) {
  Random random(1, "landing");
  for (int draw = 0; draw < 40; ++draw) {
    Scene scene = meshScene(1, draw % 8 < 4 ? squareOf(40, 12) : tiledFloor());
    RigidBody& body = addBody(scene, everyShape(0.1)[static_cast<std::size_t>(draw % 4)],
                              {0, random.between(0.3, 1), 0});
    body.rotation = random.rotation();
    body.velocity = random.vector(1, 3.5);
    body.friction = 0;
    body.restitution = draw % 3 == 0 ? 0.5 : 0;
    EXPECT_LT(acrossNormal(lastBodyAtTheEnd(scene).velocity - body.velocity, upwards).norm(), 1e-3)
        << draw;
  }
}

TEST(AdvancedMeshes, NothingPassesAThinWallAt100MetresASecond) {
  Random random(1, "wall");
  for (int draw = 0; draw < 120; ++draw) {
    const Quat turn = random.rotation();
    Scene scene = meshScene(0.2, squareOf(draw % 8 < 4 ? 1 : 60, 60, turn), 0);
    const double side = random.sign();
    RigidBody& body = addBody(scene, everyShape(0.03)[static_cast<std::size_t>(draw % 4)],
                              turn * Vec3(0, side * random.between(0.2, 4), 0));
    body.rotation = random.rotation();
    body.restitution = draw % 3 == 0 ? 0.7 : 0;
    body.velocity =
        turn * (100 * Vec3(random.between(-1, 1), -side, random.between(-1, 1)).normalized());
    EXPECT_GT(side * lastBodyAtTheEnd(scene).position.dot(turn * upwards), 0.025) << draw;
  }
}

TEST(AdvancedMeshes, NeitherAFastCrowdNorAHugeWeightForcesABallThrough) {
  for (int variant = 0; variant < 4; ++variant) {
    const bool isFast = variant < 2;
    Random random(1, "crowd");
    Scene scene = meshScene(1, squareOf(3, 900));
    if (variant % 2 == 1) scene.bodies[0].body.shape = Shape::box({450, 0.01, 450});
    for (int i = 0; i < 600; ++i) {
      const Eigen::Vector3i cell(i % 10, 1 + i / 100, i / 10 % 10);
      addBody(scene, Shape::sphere(0.05), 0.11 * cell.cast<double>() + random.vector(0, 0.004))
          .velocity.y() = isFast ? -100 : 0;
    }
    if (!isFast) addBody(scene, Shape::sphere(0.5), {0.5, 2, 0.5}).mass = 5000;
    EngineRun trial = trialOf(scene);
    trial.finish();
    const auto isThrough = [](const RigidBody& body) { return body.position.y() < 0; };
    EXPECT_EQ(std::ranges::count_if(trial.now, isThrough), 0) << variant;
  }
}

TEST(AdvancedMeshes, ABallBouncesOffAnEdgeAsOffAPoint) {
  Scene scene = meshScene(0.5, squareOf(4, 2), 0);
  RigidBody& ball = addBody(scene, Shape::sphere(0.1), {1.05, 1, 0.1});
  ball.velocity = {0, -6, 0};
  ball.restitution = 1;
  ball.friction = 0;
  const Vec3 normal(0.5, std::sqrt(0.75), 0);
  EXPECT_LT(
      (lastBodyAtTheEnd(scene).velocity - (ball.velocity - 2 * ball.velocity.dot(normal) * normal))
          .norm(),
      0.05);
}

TEST(AdvancedMeshes, ABoxAtACliffTipsOnlyWhenItsCentreIsPastIt) {
  for (const double past : {-0.01, 0.01}) {
    Scene scene = meshScene(2, squareOf(9, 2));
    addBody(scene, Shape::box({0.3, 0.1, 0.2}), {1 + past, 0.1, 0.05}).rotation =
        turnBy(0.4 * upwards);
    EngineRun trial = trialOf(scene);
    trial.finish();
    EXPECT_EQ(largestMove(trial) > 1e-4, past > 0) << largestMove(trial);
  }
}

TEST(AdvancedMeshes, EndlessGroundHasNoEnd) {
  Scene scene = emptyScene(10, earthGravity);
  scene.bodies.push_back({meshBody(Mesh(squareOf(2, 0.7), {0.7, 0, 0.7}))});
  RigidBody& ball = addBody(scene, Shape::sphere(0.2), {-5000, 0.2, 3000});
  ball.velocity = {-7, 0, 14};
  const RigidBody end = lastBodyAtTheEnd(scene);
  EXPECT_NEAR(end.position.y(), 0.2, 1e-3);
  EXPECT_LT((end.velocity - 5.0 / 7 * ball.velocity).norm(), 1e-3);
}

TEST(AdvancedMeshes, AThrongOfAllShapesStaysInTheHallAndGainsNoEnergy) {
  const std::string bytes = galleryHall().bytes();
  EXPECT_TRUE(bytes == readFile(sourceFolder() / "videos/advanced/hall.bsp"))
      << "write it again from galleryHall()";
  TriangleMesh hall = parseBsp(bytes, "hall").mesh;
  for (Vec3& vertex : hall.vertices) vertex *= 0.03;
  for (const int count : {12, 150}) {
    Scene scene = meshScene(4, hall);
    Random random(1, "hall");
    const std::vector<Shape> shapes = everyShape(0.1);
    for (int i = 0; i < count; ++i) {
      const Eigen::Vector3i cell(i % 6, i / 30, i / 6 % 5);
      RigidBody& body = addBody(scene, shapes[static_cast<std::size_t>(i % 4)],
                                Vec3(-2, 2.5, -1) + 0.55 * cell.cast<double>());
      body.velocity = random.vector(0, i % 5 == 0 ? 30 : 3);
      body.restitution = i % 3 == 0 ? 0.5 : 0;
    }
    EngineRun trial = trialOf(scene);
    const double first = totalEnergy(trial.start, scene.gravity);
    const Eigen::AlignedBox3d room(Vec3(-6, 0.08, -4.2), Vec3(6, 5.7, 4.2));
    while (trial.next(20)) ASSERT_LT(totalEnergy(trial.now, scene.gravity), first);
    for (std::size_t i = 1; i < trial.now.size(); ++i)
      EXPECT_TRUE(room.contains(trial.now[i].position)) << i << " of " << count;
  }
}

TEST(AdvancedShapes, ACapsuleComesToRestOnItsSide) {
  for (const bool onMesh : {false, true}) {
    Scene scene = onMesh ? meshScene(8, squareOf(30, 12)) : floorScene(8);
    addBody(scene, Shape::capsule(0.05, 0.3), {0.03, 0.6, 0.07}).rotation = turnBy({0.3, 0, 0.2});
    const RigidBody end = lastBodyAtTheEnd(scene);
    EXPECT_NEAR(end.position.y(), 0.05, 2e-4);
    EXPECT_NEAR((end.rotation * upwards).y(), 0, 1e-3);
    EXPECT_LT(end.velocity.norm(), 1e-4) << onMesh;
  }
}

TEST(AdvancedShapes, ACapsuleLiesStillAcrossTwoOthersAndAlongAGroove) {
  for (const bool across : {true, false}) {
    Scene scene = emptyScene(3, earthGravity);
    const double apart = across ? 0.3 : 0.12;
    for (const double x : {-apart, apart}) {
      RigidBody& rail = addBody(scene, Shape::capsule(0.1, 1), {x, 0, 0});
      rail.rotation = turnBy(std::numbers::pi / 2 * Vec3::UnitX());
      rail.fixed = true;
    }
    addBody(scene, Shape::capsule(0.1, 0.5), {0, across ? 0.2 : 0.16, 0.2}).rotation =
        turnBy(std::numbers::pi / 2 * Vec3::Unit(across ? 2 : 0));
    EngineRun trial = trialOf(scene);
    trial.finish();
    EXPECT_LT(largestMove(trial), 3e-4) << across;
  }
}

// The second hull takes the general path, with an inertia that is not diagonal.
TEST(AdvancedShapes, AHullMovesAsTheSameBoxDoes) {
  for (const Vec3& half : {Vec3(0.2, 0.2, 0.2), Vec3(0.1, 0.2, 0.35)}) {
    const auto endOf = [&](const Shape& shape, const Quat& hullFromBox) {
      Scene scene = floorScene(3);
      RigidBody& body = addBody(scene, shape, {0, 1, 0});
      body.rotation = turnBy({0.2, 0.1, 0.3}) * hullFromBox.conjugate();
      body.velocity = {1, 0, 0.5};
      body.angularVelocity = {0.3, 2, -0.2};
      return lastBodyAtTheEnd(scene).position;
    };
    const Vec3 box = endOf(Shape::box(half), Quat::Identity());
    EXPECT_LT((endOf(boxAsHull(half, Quat::Identity()), Quat::Identity()) - box).norm(), 1e-6);
    EXPECT_LT((endOf(boxAsHull(half, oddTurn), oddTurn) - box).norm(), 0.01);
  }
}

TEST(AdvancedShapes, ATowerOfHullsStands) {
  Scene scene = meshScene(4, squareOf(7, 3));
  for (int level = 0; level < 8; ++level) {
    addBody(scene, boxAsHull({0.3, 0.1, 0.2}, oddTurn), {0, 0.1 + 0.2 * level, 0}).rotation =
        turnBy(0.3 * level * upwards) * oddTurn.conjugate();
  }
  EngineRun trial = trialOf(scene);
  trial.finish();
  EXPECT_LT(largestMove(trial), 1e-3);
}

TEST(AdvancedShapes, FreeCollisionsOfAllShapesKeepBothMomentaAndGainNoEnergy) {
  Random random(1, "collisions");
  std::vector<Shape> shapes = everyShape(0.15);
  shapes.push_back(hullOf({{0, 0, 0}, {0.6, 0, 0}, {0, 0.5, 0}, {0.1, 0.1, 0.7}}));
  for (std::size_t draw = 0; draw < 25; ++draw) {
    Scene scene = emptyScene(1, 0);
    const Vec3 line = random.direction();
    for (const std::size_t kind : {draw % 5, draw / 5}) {
      const double side = scene.bodies.empty() ? 1 : -1;
      RigidBody& body = addBody(scene, shapes[kind], 0.7 * side * line + random.vector(0, 0.04));
      body.rotation = random.rotation();
      body.velocity = -2 * side * line;
      body.angularVelocity = random.vector(0, 2);
      body.restitution = 0.6;
    }
    EngineRun trial = trialOf(scene);
    trial.finish();
    EXPECT_GT((trial.now[0].velocity - trial.start[0].velocity).norm(), 0.3) << draw;
    EXPECT_LT((totalMomentum(trial.now) - totalMomentum(trial.start)).norm(), 1e-9) << draw;
    EXPECT_LT((totalAngularMomentum(trial.now) - totalAngularMomentum(trial.start)).norm(), 1e-6)
        << draw;
    EXPECT_LT(totalEnergy(trial.now, scene.gravity), totalEnergy(trial.start, scene.gravity))
        << draw;
  }
}

/// The solution's moment about an axis, from the spin that a blow gives.
double momentByBlow(const Shape& shape, const Vec3& axis) {
  Scene scene = emptyScene(1e-9, 0);
  scene.staging.dt = 1e-9;
  addBody(scene, shape, Vec3::Zero());
  const Vec3 arm = axis.unitOrthogonal();
  scene.impulses.push_back({0, 1, axis.cross(arm), arm});
  return 1 / lastBodyAtTheEnd(scene).angularVelocity.dot(axis);
}

TEST(AdvancedShapes, MassPropertiesAreExact) {
  // With r = h = 1, a cylinder has 3/5 of the mass. Its moments are 1/2 and 7/12, and the ends' 2/5
  // and 43/20.
  const Shape capsule = Shape::capsule(1, 1);
  EXPECT_NEAR(capsule.volume(), 10 * std::numbers::pi / 3, 1e-12);
  EXPECT_NEAR(momentByBlow(capsule, upwards), 0.46, 1e-6);
  EXPECT_NEAR(momentByBlow(capsule, Vec3::UnitX()), 1.21, 1e-6);

  // A pyramid of height 4 on a square of side 2: a²/10 about its axis, and a²/20 + 3h²/80 across
  // it.
  std::vector<Vec3> points{{1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}, {0, 4, 0}, {0, 1, 0}};
  for (Vec3& point : points) point = oddTurn * point;
  const Shape pyramid = hullOf(points);
  EXPECT_EQ(pyramid.hull().faces.size(), 5U);
  EXPECT_NEAR(pyramid.volume(), 16.0 / 3, 1e-12);
  EXPECT_NEAR(pyramid.collisionTest(oddTurn * Vec3(0, -1, 0)).distance, 0, 1e-12);
  EXPECT_NEAR(momentByBlow(pyramid, oddTurn * upwards), 0.4, 1e-6);
  EXPECT_NEAR(momentByBlow(pyramid, oddTurn * Vec3::UnitX()), 0.8, 1e-6);
}

TEST(AdvancedHeaps, ComeToRest) {
  for (const char* name : {"pit-1000", "pit-cubes"}) {
    Scene scene = advancedScene(name);
    scene.staging.duration = 10;
    EngineRun trial = trialOf(scene);
    trial.finish();
    // A ball that is loose in a pocket rolls on, as nothing resists rolling.
    const auto moves = [](const RigidBody& body) { return body.velocity.norm() > 1e-3; };
    EXPECT_LE(std::ranges::count_if(trial.now, moves), 20) << name;
  }
}

}  // namespace
}  // namespace tumble::rigid
