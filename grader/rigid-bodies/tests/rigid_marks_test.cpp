// Rigid-body solutions that are right in an unusual way, or wrong in a quiet one, get their marks.
// The solutions are model-written, and their right marks are model-labelled from the handout.
#include <algorithm>
#include <stdexcept>

#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/engine/tests/specimens.hpp"

namespace tumble {
namespace {

/// A valid solution or a mistake of the calibration set, with some more edits.
Solution calibrated(const std::string& name, const std::vector<Edit>& edits = {}) {
  static const CalibrationSet set = CalibrationSet::load(Assignment::load(defaultAssignment));
  const auto mistake = std::find_if(set.mistakes.begin(), set.mistakes.end(),
                                    [&](const KnownSolution& each) { return each.name == name; });
  const KnownSolution* valid = set.findValid(name);
  if (valid == nullptr && mistake == set.mistakes.end()) throw std::invalid_argument(name);
  Solution solution = valid != nullptr ? valid->solution : mistake->solution;
  for (const auto& [file, before, after] : edits)
    solution.files.at(file) = edited(solution.files.at(file), before, after).value();
  return solution;
}

TEST(RigidMarks, CodeAsPeopleWriteItKeepsEveryPoint) {
  for (const char* name : {"all-float", "typed-constants", "guards", "thresholds", "slop-in-tests",
                           "slop-in-response"}) {
    EXPECT_THAT(lossesIn(markOf(calibrated(name), {.seed = 7})), testing::IsEmpty()) << name;
  }
}

TEST(RigidMarks, AnotherConventionCostsOnlyItsOwnCheck) {
  const Result result = markOf(calibrated(
      "restitution-product",
      {{"response.cpp", "std::max(a.friction, b.friction)", "a.friction * b.friction"}}));
  EXPECT_THAT(lossesIn(result),
              testing::ElementsAre("spheres.bounce.restitution", "spheres.friction.pair"));
}

TEST(RigidMarks, NormalsThatAreReversedThroughoutAreChargedOnce) {
  EXPECT_THAT(lossesIn(markOf(calibrated("normals-all-reversed"))),
              testing::ElementsAre("spheres.detect.pair"));
}

TEST(RigidMarks, ALateSpinCostsOnePointAndAMissingWobbleFour) {
  const Result late = markOf(calibrated("spin-refreshed-late"));
  EXPECT_THAT(lossesIn(late), testing::ElementsAre("base.velocity.current"));
  EXPECT_EQ(partIn(late, "base"), 59);
  EXPECT_EQ(checkIn(late, "base.velocity.current").cause, "stale-spin");

  const Result missing =
      markOf(calibrated("gyroscopic-missing-in-floats"), {.only = "base.velocity"});
  EXPECT_THAT(lossesIn(missing),
              testing::UnorderedElementsAre("base.velocity.gyroscopic", "base.velocity.current"));
  EXPECT_EQ(checkIn(missing, "base.velocity.gyroscopic").cause, "no-gyroscopic");
}

TEST(RigidMarks, ASlightDampingIsSeenAndNamed) {
  const Result result = markOf(calibrated("velocities-damped"), {.only = "base.velocity"});
  EXPECT_THAT(lossesIn(result), testing::ElementsAre("base.velocity.gravity"));
  EXPECT_EQ(checkIn(result, "base.velocity.gravity").cause, "damped");
}

TEST(RigidMarks, AWrongTurnIsNoGyroscopicFault) {
  const Result result =
      markOf(calibrated("angle-in-degrees-in-momentum"), {.only = "base.velocity"});
  EXPECT_THAT(lossesIn(result), testing::IsEmpty());
}

TEST(RigidMarks, AWrongBounceCostsNeitherFrictionNorTheLever) {
  for (const char* name : {"e-for-one-plus-e", "floor-has-mass"}) {
    for (const char* task : {"spheres.friction", "boxes.response"})
      EXPECT_THAT(lossesIn(markOf(calibrated(name), {.only = task})), testing::IsEmpty()) << name;
  }
}

TEST(RigidMarks, LayersThatIgnoreTheContactsEarnNothing) {
  for (const char* name : {"layers-all-in-one", "layers-by-id"})
    EXPECT_EQ(lossesIn(markOf(calibrated(name), {.only = "stacking.layers"})).size(), 4U) << name;
}

TEST(RigidMarks, FrictionActsWhereTheHandoutSaysAndNowhereElse) {
  EXPECT_THAT(lossesIn(markOf(calibrated("friction-when-parting"), {.only = "spheres.bounce"})),
              testing::ElementsAre("spheres.bounce.separating"));
  for (const char* name : {"shock-frictionless", "shock-frictionless-in-layers"}) {
    EXPECT_THAT(lossesIn(markOf(calibrated(name), {.only = "stacking.shock"})),
                testing::ElementsAre("stacking.shock.dead"));
  }
}

TEST(RigidMarks, JointsThatCloseOnlyBeyondTenCentimetresLoseNineOfEleven) {
  EXPECT_THAT(lossesIn(markOf(calibrated("joint-corrected-beyond-10-cm"), {.only = "joints"})),
              testing::UnorderedElementsAre("joints.solve.pair", "joints.solve.drift",
                                            "joints.solve.loop", "joints.demo.pendulum"));
}

}  // namespace
}  // namespace tumble
