// joints.error, joints.constraint and joints.filter: one joint's hooks.
#include "grader/rigid-bodies/checks/joint_fixture.hpp"

namespace tumble::rigid {
namespace {

using JointsError = JointCheck;
using JointsFilter = RigidCheck;

TEST_F(JointsError, Gap) {
  for (int draw = 0; draw < draws; ++draw) {
    const auto [pair, joint] = drawJoint(random.vector(0.1, 0.5));
    const Vec3 right = gapOf(pair, joint);
    const Vec3 centres = pair.a.position - pair.b.position;
    const Quat& qa = pair.a.rotation;
    const Quat& qb = pair.b.rotation;
    const auto with = [&](const Vec3& a, const Vec3& b) -> Vec3 { return centres + a - b; };
    EXPECT_TRUE(closely("jointError", solution.jointError(pair.a, pair.b, joint), right,
                        pair.a.position.norm())
                    .suspect("anchors-not-rotated", with(joint.anchorA, joint.anchorB))
                    .suspect("anchors-not-rotated", with(qa * joint.anchorA, joint.anchorB))
                    .suspect("anchors-not-rotated", with(joint.anchorA, qb * joint.anchorB))
                    .suspect("inverse-rotation",
                             with(qa.inverse() * joint.anchorA, qb.inverse() * joint.anchorB))
                    .suspect("anchors-swapped", with(qa * joint.anchorB, qb * joint.anchorA))
                    .suspect("no-translation", right - centres)
                    .suspectIfNan("uninitialised"));
  }
}

class JointsConstraint : public JointCheck {
 protected:
  using Comparisons = std::vector<Comparison>;

  /// The points go to the Jacobian or to the penalty force, whichever is right.
  void checkEither(bool angular) {
    for (int draw = 0; draw < draws; ++draw) {
      // The gap is one that the handout allows, and ten times a negligible one.
      Pair pair;
      Joint joint;
      std::tie(pair, joint) = drawJoint(random.vector(0.01, 0.015));
      std::vector<Comparisons> methods;
      JointJacobian jacobian;
      if (isWritten([&] { jacobian = solution.jointJacobian(pair.a, pair.b, joint); })) {
        methods.push_back(jacobianBlocks(pair, joint, jacobian, angular));
      }
      if (const auto pulled = pullOf(pair, joint, draw == draws - 1)) {
        methods.push_back(angular ? springTorques(pair, joint, *pulled)
                                  : springForces(pair, joint, *pulled));
      }
      if (methods.empty()) {
        throw SolutionFault(SolutionFault::Kind::Stub, "not attempted", {"joints.constraint"});
      }
      const bool secondIsRight = std::ranges::all_of(methods.back(), &Comparison::passed);
      for (const Comparison& each : secondIsRight ? methods.back() : methods.front())
        EXPECT_TRUE(each);
    }
  }

 private:
  static bool isWritten(const std::function<void()>& call) {
    try {
      call();
      return true;
    } catch (const SolutionFault& fault) {
      if (fault.stubs != std::vector<std::string>{"joints.constraint"}) throw;
      return false;
    }
  }

  /// What the spring adds to the two bodies' forces and torques, if `loaded` to some that they
  /// have.
  std::optional<Pair> pullOf(Pair pair, const Joint& joint, bool loaded) {
    const Vec3 load = loaded ? Vec3(30, -50, 40) : Vec3::Zero();
    for (RigidBody* body : {&pair.a, &pair.b}) body->force = body->torque = load;
    Pair pulled = pair;
    if (!isWritten([&] { solution.applyJointForce(pulled.a, pulled.b, joint); })) return {};
    if (loaded) {
      given("{}\njoint with anchorA = {} and anchorB = {}; of what is added to f and τ",
            describe(pair), show(joint.anchorA), show(joint.anchorB));
    }
    for (RigidBody* body : {&pulled.a, &pulled.b}) {
      body->force -= load;
      body->torque -= load;
    }
    return pulled;
  }

  /// How the true gap changes as one body moves along, or turns about, each axis.
  static Mat3 finiteDifferences(const Pair& pair, const Joint& joint, bool ofB, bool angular) {
    // A central difference errs by about h², and rounding by 10⁻¹⁶/h: both far under 10⁻⁶.
    const double h = 1e-5;
    const auto gapAfter = [&](const Vec3& nudge) {
      Pair nudged = pair;
      RigidBody& body = ofB ? nudged.b : nudged.a;
      if (angular) body.rotation = turnBy(nudge) * body.rotation;
      if (!angular) body.position += nudge;
      return gapOf(nudged, joint);
    };
    Mat3 block;
    for (int axis = 0; axis < 3; ++axis) {
      block.col(axis) = gapAfter(h * Vec3::Unit(axis)) - gapAfter(-h * Vec3::Unit(axis));
    }
    return block / (2 * h);
  }

  Comparisons jacobianBlocks(const Pair& pair, const Joint& joint, const JointJacobian& jacobian,
                             bool angular) {
    // A solution that takes the error the other way round has been charged for that already.
    const bool isReversed =
        jacobian(0, 0) < 0 &&
        solution.jointError(pair.a, pair.b, joint).isApprox(-gapOf(pair, joint), typedConstant);
    const double sign = isReversed ? -1 : 1;
    Comparisons blocks;
    for (const bool ofB : {false, true}) {
      const RigidBody& body = ofB ? pair.b : pair.a;
      const Vec3& anchor = ofB ? joint.anchorB : joint.anchorA;
      const Mat3 got = jacobian.block<3, 3>(0, (ofB ? 6 : 0) + (angular ? 3 : 0));
      const Mat3 right = sign * finiteDifferences(pair, joint, ofB, angular);
      const double armSign = ofB ? sign : -sign;
      const auto withArm = [&](const Vec3& arm) -> Mat3 { return armSign * crossMatrix(arm); };
      blocks.push_back(
          closely(fmt::format("the Jacobian's block for {} of {}, by finite differences",
                              angular ? "ω" : "v", ofB ? "b" : "a"),
                  got, right)
              .suspect("anchors-not-rotated", withArm(anchor))
              .suspect("inverse-rotation", withArm(body.rotation.inverse() * anchor))
              .suspect("world-arm", withArm(placeOf(body, anchor)))
              .suspect("anchors-swapped",
                       withArm(body.rotation * (ofB ? joint.anchorA : joint.anchorB)))
              .suspectIfNan("uninitialised"));
    }
    return blocks;
  }

  static Comparisons springForces(const Pair& pair, const Joint& joint, const Pair& pulled) {
    const Vec3 closing = -gapOf(pair, joint).normalized();
    const Vec3 unturned = pair.b.position + joint.anchorB - pair.a.position - joint.anchorA;
    return {near("direction of the force on a", pulled.a.force.normalized(), closing, typedConstant)
                .suspect("spring-pushes", -closing)
                .suspect("anchors-not-rotated", unturned.normalized())
                .suspectIf("one-body", pulled.a.force.isZero(0) && !pulled.b.force.isZero(0)),
            closely("force on b", pulled.b.force, -pulled.a.force)
                .suspect("same-sign", pulled.a.force)
                .suspect("one-body", closing * 0)};
  }

  static Comparisons springTorques(const Pair& pair, const Joint& joint, const Pair& pulled) {
    Comparisons torques{
        holds(!pulled.a.force.isZero(0) || !pulled.b.force.isZero(0), "the joint gives no force")};
    for (const bool ofB : {false, true}) {
      const RigidBody& body = ofB ? pair.b : pair.a;
      const Vec3& anchor = ofB ? joint.anchorB : joint.anchorA;
      const Vec3& force = (ofB ? pulled.b : pulled.a).force;
      const Vec3 right = (body.rotation * anchor).cross(force);
      // The force is along the gap, so it gives this torque wherever in the gap it acts.
      torques.push_back(
          near(fmt::format("torque on {}, whose force is {}", ofB ? "b" : "a", show(force)),
               (ofB ? pulled.b : pulled.a).torque, right,
               typedConstant * anchor.norm() * force.norm() + roundingOf(1))
              .suspect("no-torque", right * 0)
              .suspect("cross-reversed", -right)
              .suspect("anchors-not-rotated", anchor.cross(force))
              .suspect("world-arm", placeOf(body, anchor).cross(force)));
    }
    return torques;
  }
};

TEST_F(JointsConstraint, Linear) {
  checkEither(false);
}

TEST_F(JointsConstraint, Angular) {
  checkEither(true);
}

TEST_F(JointsFilter, Pairs) {
  // A chain of three, with its middle link also hung from the world, and a fourth body by itself.
  std::vector<BodyId> ids{1, 2, 3, 4};
  random.shuffle(ids);
  Scene scene = sceneOf({drawBox(), drawBox(), drawBox(), drawBox()}, 0.01, withJoints, weightless);
  scene.joints = {{ids[1], 0}, {ids[0], ids[1]}, {ids[2], ids[1]}};
  given("joints join body {0} to the world, {1} to {0}, and {2} to {0}", ids[1], ids[0], ids[2]);
  load(scene);
  for (const BodyId end : {ids[0], ids[2]}) {
    const bool forth = solution.mayCollide(end, ids[1]);
    const bool back = solution.mayCollide(ids[1], end);
    EXPECT_TRUE(holds(!forth && !back,
                      fmt::format("mayCollide({0}, {1}) is {2} and mayCollide({1}, {0}) is {3}",
                                  end, ids[1], forth, back))
                    .suspectIf("filter-one-order", forth != back)
                    .suspectIf("joined-collide", true));
  }
  for (const auto& [a, b] :
       {std::pair(ids[0], ids[2]), {ids[2], ids[0]}, {ids[3], ids[1]}, {ids[1], ids[3]}}) {
    EXPECT_TRUE(holds(solution.mayCollide(a, b), fmt::format("mayCollide({}, {}) is false", a, b))
                    .suspectIf("filter-too-wide", true));
  }
}

}  // namespace
}  // namespace tumble::rigid
