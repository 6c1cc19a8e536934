// What the probes say of mistakes whose facts are known.
#include "grader/authoring/calibration/calibration_set.hpp"
#include "grader/engine/tests/specimens.hpp"

namespace tumble {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

CheckResult probed(const std::string& id, const std::vector<Edit>& edits,
                   std::uint64_t seed = defaultSeed) {
  return checkIn(markOf(referenceWith(edits), {.seed = seed, .only = id, .findings = true}), id);
}

auto says(const std::string& words) {
  return testing::Field(&CheckResult::findings, Contains(HasSubstr(words)));
}

const Edit crossReversed{"points.cpp", "body.angularVelocity.cross(arm)",
                         "arm.cross(body.angularVelocity)"};

TEST(Findings, NameAConstantFactor) {
  EXPECT_THAT(
      probed("base.position.rotation", {{"position.cpp", "0.5 * dt", "0.5 * dt * 0.0174533"}}),
      says("is π/180 times the right value"));
  EXPECT_THAT(probed("base.inertia.box", {{"shape.cpp", "/ 3;", "* 0.3;"}}),
              says("is 0.9 times the right value"));
}

TEST(Findings, NameAFactorThatIsAnInputThroughSinglePrecision) {
  EXPECT_THAT(probed("base.impulse.linear", {{"impulse.cpp", "body.inverseMass() * impulse",
                                              "impulse.cast<float>().cast<double>()"}}),
              says("is the right value times `body.mass`"));
}

TEST(Findings, NameTheTermThatIsReversedAndAreTheSameOnEverySeed) {
  const CheckResult check = probed("base.points.velocity", {crossReversed});
  EXPECT_THAT(check, says("that comes from `body.angularVelocity` is the negative"));
  EXPECT_EQ(probed("base.points.velocity", {crossReversed}, 77).findings, check.findings);
}

TEST(Findings, NameAnInputThatIsIgnored) {
  EXPECT_THAT(probed("joints.error.gap", {{"joint_error.cpp", "joint.anchorB", "joint.anchorA"}}),
              says("your code ignores `joint.anchorB`"));
}

TEST(Findings, SayWhereAThresholdIs) {
  EXPECT_THAT(probed("spheres.detect.pair",
                     {{"sphere_contacts.cpp", "a.shape.radius() + b.shape.radius() - distance",
                       "2 * a.shape.radius() - distance"}}),
              says("plus `a.shape.radius()`, less `b.shape.radius()`"));
}

TEST(Findings, SayWhenTheyComeFromACaseThatIsNotShown) {
  const CheckResult check =
      probed("base.velocity.gravity", {{"velocity.cpp", "(gravity +", "(Vec3(0, -9.81, 0) +"}});
  EXPECT_THAT(check, says("does not follow a change of `gravity`"));
  for (const std::string& finding : check.findings) {
    if (finding.find("“velocity”") == std::string::npos) continue;
    EXPECT_THAT(finding, HasSubstr("not shown here"));
  }
}

TEST(Findings, DoNotTakeAHugeNumberForWholeTurns) {
  const CheckResult check =
      probed("spheres.bounce.fixed", {{"response.cpp", "mobility(b, point, d))", "1e-31)"}});
  EXPECT_EQ(check.status, CheckStatus::Failed);
  EXPECT_THAT(check, Not(says("whole turns")));
}

TEST(Findings, NoticeStateThatIsKeptBetweenCalls) {
  EXPECT_THAT(probed("base.tensor.world",
                     {{"tensor.cpp", "return rotation * body.inertia * rotation.transpose();",
                       "static const Mat3 once = rotation * body.inertia * rotation.transpose(); "
                       "return once;"}}),
              says("depending on the calls before"));
}

TEST(Findings, NameTheHookInWhichAScenesLawBreaks) {
  EXPECT_THAT(probed("joints.solve.pair",
                     {{"joint_solve.cpp", "applyImpulse(b, -impulse, equation.pointB);", ""}}),
              says("`solveJointVelocities` changes the total momentum"));
}

TEST(Findings, ACrashOrAHangUnderAProbeChangesNoMark) {
  const CheckResult plain = probed("base.points.velocity", {crossReversed});
  // No check gives this hook a body without spin, but a probe does.
  for (const std::string trap : {"__builtin_trap();", "for (volatile int i = 0;; i = i + 0) {}"}) {
    const Edit trapped{
        "points.cpp", "const Vec3 arm = worldPoint",
        "if (body.angularVelocity.isZero(0)) " + trap + "\nconst Vec3 arm = worldPoint"};
    const CheckResult check = probed("base.points.velocity", {crossReversed, trapped});
    EXPECT_THAT(check, Not(says("that comes from `body.angularVelocity`")));
    EXPECT_EQ(check.status, CheckStatus::Failed);
    EXPECT_EQ(check.message, plain.message);
    EXPECT_EQ(check.hint, plain.hint);
  }
}

TEST(Findings, AreLeftOutUnlessAskedFor) {
  EXPECT_THAT(checkIn(markOf(referenceWith({crossReversed}), {.only = "base.points"}),
                      "base.points.velocity")
                  .findings,
              IsEmpty());
}

/// Counts the notes of a run, and keeps those that do not hold.
struct NoteKeeper : Observer {
  void make(const PendingCall& call) override { call.perform(); }
  bool letsPass(const Comparison& /*comparison*/) override { return false; }
  void aside(const std::function<void()>& work) override { work(); }
  void note(const Comparison& comparison) override {
    ++count;
    if (!comparison.passed())
      misses.push_back(comparison.quantity() + ": " + comparison.evidence());
  }

  int count = 0;
  std::vector<std::string> misses;
};

TEST(Findings, EveryNoteHoldsForTheReference) {
  for (const char* name : {"rigid-bodies", "particles", "ragdoll", "ik"}) {
    const Marker marker(name, {}, Profile::Check);
    Progress quiet(false);
    const CalibrationSet set = CalibrationSet::load(marker.assignment());
    const Build build = marker.builder().build(set.valid.at(0).solution, 1, quiet);
    NoteKeeper keeper;
    for (const std::string& id : checkIds(name)) {
      if (!marker.assignment().sets(id)) continue;
      if (marker.assignment().taskOf(marker.rubric().find(id)->check).isDemonstration()) continue;
      WorkerConnection worker(marker.workerFor(build, 10));
      Trial trial{worker, Random(defaultSeed, id), &keeper};
      runTest(*findCheck(name, id)->tests[0], trial);
    }
    EXPECT_GT(keeper.count, 0) << name;
    EXPECT_THAT(keeper.misses, IsEmpty()) << name;
  }
}

}  // namespace
}  // namespace tumble
