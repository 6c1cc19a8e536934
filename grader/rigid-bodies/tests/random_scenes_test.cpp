// The laws that hold in any scene, tried on seeded random ones. A NaN in any step is an exception.
#include "grader/engine/checks/random.hpp"
#include "grader/rigid-bodies/tests/test_trials.hpp"

namespace tumble::rigid {
namespace {

constexpr std::uint64_t sceneCount = 20;

/// Eight spheres and boxes of all kinds, apart but on their way towards `centre`.
void addSwarm(Scene& scene, Random& random, const Vec3& centre) {
  for (int n = 0; n < 8; ++n) {
    const Vec3 offset = 0.7 * Vec3(n & 1 ? 1 : -1, n & 2 ? 1 : -1, n & 4 ? 1 : -1);
    const Shape shape = random.below(3) == 0 ? Shape::sphere(random.between(0.1, 0.4))
                                             : Shape::box(random.vector(0.05, 0.4).cwiseAbs());
    RigidBody& body = addBody(scene, shape, centre + offset);
    body.mass = std::pow(10, random.between(-1, 1));
    body.rotation = random.rotation();
    body.velocity = random.vector(0, 0.5) - random.between(1, 3) * offset;
    body.angularVelocity = random.vector(0, 5);
    body.restitution = std::clamp(random.between(-0.5, 1.5), 0.0, 1.0);
    body.friction = std::max(0.0, random.between(-0.5, 1));
  }
}

double kineticEnergy(const std::vector<RigidBody>& bodies) {
  return totalEnergy(bodies, Vec3::Zero());
}

TEST(AdvancedLaws, FreeCollisionsKeepBothMomentaAndGainNoEnergy) {
  for (std::uint64_t seed = 0; seed < 3 * sceneCount; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, "free");
    Scene scene = emptyScene(1.5, 0);
    addSwarm(scene, random, random.vector(0, 1));
    EngineRun trial = trialOf(scene);
    double least = kineticEnergy(trial.start), gain = 0;
    while (trial.next()) {
      least = std::min(least, kineticEnergy(trial.now));
      gain = std::max(gain, kineticEnergy(trial.now) - least);
    }
    // A free spin's energy wavers by up to the square of its 0.01 rad splits.
    EXPECT_LT(gain, 1e-4 * kineticEnergy(trial.start));
    EXPECT_LT((totalMomentum(trial.now) - totalMomentum(trial.start)).norm(), 1e-9);
    EXPECT_LT((totalAngularMomentum(trial.now) - totalAngularMomentum(trial.start)).norm(), 1e-9);
    EXPECT_NE(trial.now[0].velocity + trial.now[7].velocity,
              trial.start[0].velocity + trial.start[7].velocity);
  }
}

TEST(AdvancedLaws, SmoothElasticCollisionsKeepTheirEnergy) {
  for (std::uint64_t seed = 0; seed < sceneCount; ++seed) {
    Random random(seed, "elastic");
    Scene scene = emptyScene(1.5, 0);
    addSwarm(scene, random, Vec3::Zero());
    for (SceneBody& entry : scene.bodies) {
      entry.body.restitution = 1;
      entry.body.friction = 0;
    }
    EngineRun trial = trialOf(scene);
    trial.finish();
    EXPECT_NEAR(kineticEnergy(trial.now) / kineticEnergy(trial.start), 1, 1e-3) << seed;
  }
}

TEST(AdvancedLaws, AHeapOnTheFloorGainsNoEnergyAndDoesNotSink) {
  for (std::uint64_t seed = 0; seed < sceneCount; ++seed) {
    Random random(seed, "heap");
    Scene scene = floorScene(3);
    addSwarm(scene, random, 1.5 * upwards);
    EngineRun trial = trialOf(scene);
    const double first = totalEnergy(trial.start, scene.gravity);
    double least = first, gain = 0, deepest = 0;
    while (trial.next()) {
      least = std::min(least, totalEnergy(trial.now, scene.gravity));
      gain = std::max(gain, totalEnergy(trial.now, scene.gravity) - least);
      deepest = std::max(deepest, deepestOverlap(trial.now));
    }
    // Lifting a body out of an overlap of 1 mm adds under 1/1000 of the energy of a 1.5 m fall.
    EXPECT_LT(gain, 1e-3 * first) << seed;
    // Contacts are flat to first order: a turn of 0.1 rad misjudges a tenth of a 10 cm slide.
    EXPECT_LT(deepest, 0.01) << seed;
  }
}

TEST(AdvancedLaws, JoinedBodiesKeepBothMomentaAndStayJoined) {
  for (std::uint64_t seed = 0; seed < sceneCount; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, "joined");
    Scene scene = emptyScene(1.5, 0);
    addSwarm(scene, random, Vec3::Zero());
    for (BodyId id = 2; id <= 6; ++id) {
      const BodyId other = 1 + random.below(id - 1);
      const RigidBody& a = scene.bodies[id - 1].body;
      const RigidBody& b = scene.bodies[other - 1].body;
      const Vec3 half = (b.position - a.position) / 2;
      scene.joints.push_back(
          {id, other, a.rotation.conjugate() * half, b.rotation.conjugate() * -half});
    }
    EngineRun trial = trialOf(scene);
    double widest = 0, most = 0;
    while (trial.next()) {
      widest = std::max(widest, widestJoint(trial));
      most = std::max(most, kineticEnergy(trial.now));
    }
    EXPECT_LT(widest, 1e-3);
    EXPECT_LT(most, kineticEnergy(trial.start));
    EXPECT_LT((totalMomentum(trial.now) - totalMomentum(trial.start)).norm(), 1e-9);
    EXPECT_LT((totalAngularMomentum(trial.now) - totalAngularMomentum(trial.start)).norm(), 1e-9);
  }
}

TEST(AdvancedLaws, ACrowdSettlesWithoutOverlap) {
  for (const char* name : {"pit-1000", "pit-cubes"}) {
    EngineRun trial = trialOf(advancedScene(name));
    const double first = totalEnergy(trial.start, trial.scene.gravity);
    while (trial.next(10))
      ASSERT_LT(totalEnergy(trial.now, trial.scene.gravity), first * (1 + 1e-9));
    EXPECT_LT(deepestOverlap(trial.now), 2e-3) << name;
    EXPECT_LT(kineticEnergy(trial.now), 1e-4 * first) << name;
  }
}

TEST(AdvancedLaws, ACrowdThatBouncesDoesNotChurn) {
  Scene scene = advancedScene("pit-cubes");
  scene.staging.duration = 3;
  for (SceneBody& entry : scene.bodies) {
    if (entry.body.fixed) continue;
    entry.body.restitution = 0.5;
    entry.body.rotation.setIdentity();
  }
  EngineRun trial = trialOf(scene);
  trial.finish();
  EXPECT_LT(deepestOverlap(trial.now), 0.01);
  EXPECT_LT(kineticEnergy(trial.now), 0.01 * totalEnergy(trial.start, scene.gravity));
}

TEST(AdvancedLaws, TheSameSceneGivesTheSameBitsHoweverItIsStepped) {
  Random random(1, "twice");
  Scene heap = floorScene(2);
  addSwarm(heap, random, 1.5 * upwards);
  Scene pit = advancedScene("pit-cubes");
  pit.staging.duration = 0.6;
  for (const Scene& scene : {heap, pit}) {
    EngineRun whole = trialOf(scene);
    whole.finish();
    EngineRun stepwise = trialOf(scene);
    while (stepwise.next()) continue;
    for (std::size_t i = 0; i < whole.now.size(); ++i) {
      ASSERT_EQ(whole.now[i].position, stepwise.now[i].position);
      ASSERT_EQ(whole.now[i].rotation, stepwise.now[i].rotation);
      ASSERT_EQ(whole.now[i].velocity, stepwise.now[i].velocity);
      ASSERT_EQ(whole.now[i].angularVelocity, stepwise.now[i].angularVelocity);
    }
  }
}

}  // namespace
}  // namespace tumble::rigid
