// Every known case, as its file gives it and in disguises that change nothing of its physics.
#include "grader/rigid-bodies/tests/cases.hpp"

#include "grader/rigid-bodies/tests/test_trials.hpp"

namespace tumble::rigid {
namespace {

struct Disguise {
  std::string name;
  double length = 1;
  double mass = 1;
  Vec3 turn = Vec3::Zero();
  Vec3 shift = Vec3::Zero();
  bool relabelAxes = false;
};

const std::vector<Disguise> disguises{
    {"as_given"},
    {"small_light_and_turned", 0.3, 0.01, {0, 0.7, 0}, {1, 0, -2}, true},
    {"large_heavy_and_tilted", 3, 500, {0.9, -0.4, 1.3}, {40, -7, 15}}};

/// Gravity and dt stay as they are, so times and speeds go with the root of the length.
Scene disguised(Scene scene, const Disguise& disguise) {
  const double time = std::sqrt(disguise.length);
  const Quat turn = turnBy(disguise.turn);
  const Quat relabel = disguise.relabelAxes ? Quat(0.5, 0.5, 0.5, 0.5) : Quat::Identity();
  const auto local = [&](const Vec3& point) -> Vec3 { return relabel * point * disguise.length; };
  scene.gravity = turn * scene.gravity;
  scene.staging.duration *= time;
  for (SceneBody& entry : scene.bodies) {
    RigidBody& body = entry.body;
    body.mass *= disguise.mass;
    body.position *= disguise.length;
    body.velocity *= time;
    body.angularVelocity /= time;
    if (body.shape.kind() == Shape::Kind::Box) {
      body.shape = Shape::box(local(body.shape.halfSizes()));
    } else if (body.shape.kind() == Shape::Kind::Sphere) {
      body.shape = Shape::sphere(body.shape.radius() * disguise.length);
    }
    if (body.shape.kind() != Shape::Kind::Plane) body.rotation *= relabel.conjugate();
    body = movedBy(body, turn, disguise.shift);
  }
  for (Joint& joint : scene.joints) {
    joint.anchorA = joint.a == 0 ? Vec3(turn * joint.anchorA * disguise.length + disguise.shift)
                                 : local(joint.anchorA);
    joint.anchorB = local(joint.anchorB);
  }
  return scene;
}

class AdvancedCase : public testing::TestWithParam<std::size_t> {};

TEST_P(AdvancedCase, MeetsItsTargetInEveryDisguise) {
  const Case& known = knownCases()[GetParam()];
  for (const Disguise& disguise : disguises) {
    EngineRun trial = trialOf(disguised(advancedScene(known.scene), disguise));
    EXPECT_LE(known.error(trial), known.target) << known.unit << ", " << disguise.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Known, AdvancedCase, testing::Range<std::size_t>(0, knownCases().size()),
                         [](const auto& test) { return knownCases()[test.param].name; });

/// Neither gravity nor contacts nor joints: each body keeps its v and ω.
class Coasting : public Engine {
 public:
  explicit Coasting(double dt) : dt_(dt) {}
  void advance(std::size_t steps) override { time_ = dt_ * static_cast<double>(steps); }
  void read(std::vector<RigidBody>& bodies) override {
    for (RigidBody& body : bodies) {
      body.position += time_ * body.velocity;
      body.rotation = turnBy(time_ * body.angularVelocity) * body.rotation;
    }
  }

 private:
  double dt_;
  double time_ = 0;
};

TEST(AdvancedMeasures, EveryCaseFailsAnEngineWithNoPhysics) {
  for (const Case& known : knownCases()) {
    Scene scene = advancedScene(known.scene);
    // Staying put would pass a case that asks for just that, so there the last body drifts off.
    if (scene.bodies.back().body.velocity.isZero(0)) scene.bodies.back().body.velocity.y() = 11;
    EngineRun trial(scene, std::make_unique<Coasting>(scene.staging.dt));
    // Coasting is straight, so there it sets off in another direction than the scene's.
    if (known.name == "slide_line") trial.now[1].velocity.z() = 0;
    EXPECT_GT(known.error(trial), known.target) << known.name;
  }
}

TEST(AdvancedMeasures, OverlapIsTheLeastMoveThatParts) {
  Scene scene = advancedScene("crossed-edges");
  std::vector<RigidBody> bodies{scene.bodies[0].body, scene.bodies[1].body};
  EXPECT_EQ(deepestOverlap(bodies), 0);
  bodies[1].position.y() = std::sqrt(2) - 0.03;
  EXPECT_NEAR(deepestOverlap(bodies), 0.03, 1e-12);
  bodies[1].shape = Shape::sphere(0.8);
  EXPECT_NEAR(deepestOverlap(bodies), 0.83 - std::sqrt(0.5), 1e-12);
  bodies[0] = planeBody({Vec3(0, std::sqrt(2), 0), upwards});
  EXPECT_NEAR(deepestOverlap(bodies), 0.83, 1e-12);
}

}  // namespace
}  // namespace tumble::rigid
