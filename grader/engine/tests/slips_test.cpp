// A slip costs its task's points and at most its own part's demonstrations.
#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/engine/tests/specimens.hpp"

namespace tumble {
namespace {

/// The points lost in checks whose id starts with any of `prefixes`, after expecting that no others
/// are lost but demonstrations of the first one's part.
double chargeFor(const Solution& solution, const std::vector<std::string>& prefixes) {
  double lost = 0;
  for (const CheckResult& check : markOf(solution).checks) {
    const auto covers = [&](const std::string& prefix) { return check.id.starts_with(prefix); };
    if (std::ranges::any_of(prefixes, covers)) {
      lost += check.maxScore - check.score;
    } else if (!covers(partOf(prefixes.front()) + ".demo")) {
      EXPECT_EQ(check.status, CheckStatus::Passed) << check.id << ": " << check.message;
    }
  }
  return lost;
}

const Edit transposed{"tensor.cpp", "rotation * body.inverseInertia() * rotation.transpose()",
                      "rotation.transpose() * body.inverseInertia() * rotation"};

TEST(Slips, AnAngleInDegrees) {
  EXPECT_EQ(chargeFor(referenceWith({{"position.cpp", "0.5 * dt", "0.5 * dt * 0.0174533"}}),
                      {"base.position"}),
            4);
}

TEST(Slips, ATransposedTensor) {
  EXPECT_EQ(
      chargeFor(referenceWith({transposed,
                               {"tensor.cpp", "rotation * body.inertia * rotation.transpose()",
                                "rotation.transpose() * body.inertia * rotation"}}),
                {"base.tensor"}),
      4);
}

TEST(Slips, InASolutionThatIsAllOneFile) {
  Solution merged;
  for (const auto& file : referenceWith({transposed}).files) merged.files["all.cpp"] += file.second;
  EXPECT_EQ(chargeFor(merged, {"base.tensor"}), 2);
}

TEST(Slips, AMissingSemicolon) {
  Solution solution = referenceWith({{"points.cpp", "bodyPoint;", "bodyPoint"}});
  EXPECT_EQ(chargeFor(solution, {"base.points"}), 9);
  solution.files["mine.cpp"] = solution.files.extract("points.cpp").mapped();
  EXPECT_EQ(chargeFor(solution, {"base.points"}), 9);
  EXPECT_EQ(chargeFor(referenceWith({{"response.cpp", "contact, push);", "contact, push)"}}),
                      {"spheres.bounce", "spheres.friction"}),
            10);
}

TEST(Slips, BesideAHelperThatAnotherPartUses) {
  const Solution solution = referenceWith(
      {{"points.cpp", "return body.position + body.rotation * bodyPoint; }",
        "return body.position + body.rotation * bodyPoint }\nbool yes() { return true; }"},
       {"joint_filter.cpp", "return true;", "bool yes(); return yes();"}});
  EXPECT_EQ(chargeFor(solution, {"base.points"}), 9);
}

TEST(Slips, InASignature) {
  const Solution solution =
      referenceWith({{"points.cpp", "const Vec3& bodyPoint", "Vec3 bodyPoint"}});
  EXPECT_EQ(chargeFor(solution, {"base.points"}), 3);
  EXPECT_THAT(markOf(solution, {.only = "base.points.to-world"}).checks.at(0).message,
              HasSubstr("signature"));
}

TEST(Slips, AStandInNeverCallsTheStudentsStub) {
  const Solution solution = referenceWith(
      {{"velocity.cpp", "(gravity + body.force / body.mass)", "(gravity + body.force) / body.mass"},
       {"velocity.cpp", "worldInertia(body)", "worldInverseInertia(body).inverse()"},
       {"tensor.cpp", "return rotation * body.inertia * rotation.transpose();",
        "notAttempted(\"base.tensor\");"}});
  EXPECT_EQ(chargeFor(solution, {"base.velocity", "base.tensor"}), 5);
}

TEST(Slips, InAHookThatAnotherCallsUnasked) {
  const Solution solution = referenceWith(
      {{"sphere_contacts.cpp", "Contact{lowest, plane.normal,", "Contact{lowest, -plane.normal,"},
       {"box_plane.cpp", "if (depth >= 0) contacts.push_back({point, plane.normal, depth});",
        "RigidBody dot; dot.shape = Shape::sphere(0); dot.position = point;"
        "for (const Contact& each : spherePlane(dot, plane)) contacts.push_back(each);"}});
  EXPECT_EQ(chargeFor(solution, {"spheres.detect"}), 2);
}

TEST(Slips, InAMethodThatTheReferenceDoesNotUse) {
  Solution solution = CalibrationSet::load(Assignment::load(defaultAssignment))
                          .findValid("penalty-joints")
                          ->solution;
  std::string& spring = solution.files.at("joint_constraint.cpp");
  spring = edited(spring, "b.force -= pull", "b.force += pull").value();
  EXPECT_EQ(markOf(solution, {.only = "joints.solve"}).score, 8);
}

TEST(Slips, ADemonstrationEarnsNothingWithoutItsPartsWork) {
  Solution solution = referenceWith(
      {{"step.cpp", "world.defaultStep(dt);",
        "world.updateVelocities(dt); world.resolveCollisions(dt); world.enforceJoints(dt);"
        "world.updatePositions(dt);"},
       {"collide.cpp", "maxSweeps = 30", "maxSweeps = 50"}});
  solution.files.erase("shock.cpp");
  EXPECT_EQ(checkIn(markOf(solution), "stacking.demo.tube").score, 0);
  solution.files.erase("layers.cpp");
  EXPECT_EQ(partIn(markOf(solution), "stacking"), 0);
}

TEST(Slips, NothingStandsInForAStubThatDoesNotCompile) {
  Solution solution = referenceWith();
  solution.files["points.cpp"] = referenceFor({}).files.at("points.cpp") + "oops";
  EXPECT_EQ(markOf(solution, {.only = "boxes.plane"}).score, 0);
}

TEST(Slips, NothingStandsInForAnEmptyFunction) {
  Solution solution = referenceWith();
  solution.files["position.cpp"] =
      "#include \"hooks.hpp\"\nvoid tumble::rigid::positionUpdate(RigidBody&, double) {}";
  const Result empty = markOf(solution);
  solution.files.erase("position.cpp");
  EXPECT_EQ(partIn(empty, "base"), partIn(markOf(solution), "base"));
  for (const CheckResult& check : empty.checks) EXPECT_THAT(check.standIns, testing::IsEmpty());
}

}  // namespace
}  // namespace tumble
