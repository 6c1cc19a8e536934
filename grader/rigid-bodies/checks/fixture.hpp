// What every rigid-body check starts from: a link to the solution, and lopsided bodies. Mistakes
// hide behind unit masses, cubes, the origin and the identity rotation, so none of those is drawn.
#pragma once

#include "generated/rigid-bodies/hook_calls.hpp"
#include "grader/engine/checks/scene_check.hpp"
#include "grader/rigid-bodies/checks/mechanics.hpp"
#include "grader/rigid-bodies/playback.hpp"

namespace tumble::rigid {

using Bodies = std::vector<RigidBody>;
using Contacts = std::vector<Contact>;

/// How many inputs a check draws for a hook that it calls directly.
constexpr int draws = 6;

/// An overlap that every solution must count, in m, even if its contact test takes the slop off the
/// depth and its response then asks for the slop again.
constexpr double countedOverlap = 2.1 * negligible;

/// The first of several acceptable values that `actual` is within `tolerance` of. Failing that, the
/// first of all, which is the one that a message should show.
template <class Quantity>
Quantity acceptedAmong(const Quantity& actual, const std::vector<Quantity>& values,
                       double tolerance) {
  for (const Quantity& value : values) {
    if (Value(actual).distanceTo(value) <= tolerance) return value;
  }
  return values.front();
}

/// What two equal coefficients of restitution or friction may be combined into: the lesser, the
/// greater and every mean give the coefficient itself, and the product gives its square. One check
/// demands the handout's rule for each, and no other check depends on it.
inline std::vector<double> combinationsOf(double coefficient) {
  return {coefficient, coefficient * coefficient};
}

/// Whether a vector is the same one made shorter, by more than a typed constant would explain.
inline bool hasShrunk(const Vec3& before, const Vec3& after) {
  return after.norm() < (1 - typedConstant) * before.norm() &&
         after.normalized().isApprox(before.normalized(), typedConstant);
}

// The parts of a body's state that a hook must leave alone. It may still round them.

inline Comparison samePlace(const RigidBody& before, const RigidBody& after) {
  return near("position, which should not change", after.position, before.position,
              roundingOf(before.position.norm()));
}

inline Comparison sameRotation(const RigidBody& before, const RigidBody& after) {
  return near("turn, of which there should be none", anglesBetween(before.rotation, after.rotation),
              Vec3::Zero(), negligible);
}

inline Comparison sameInertia(const RigidBody& before, const RigidBody& after) {
  // Turning a matrix keeps its trace.
  const double growth = after.inertia.trace() / before.inertia.trace() - 1;
  return closely("body.inertia, which should not change", after.inertia, before.inertia)
      .suspectIf("inertia-rotated", std::abs(growth) < typedConstant);
}

/// Adds to `change`, which compares a change of ω, the wrong ways to get it from `angularImpulse`.
inline Comparison& suspectInertia(Comparison& change, const RigidBody& body,
                                  const Vec3& angularImpulse) {
  const Mat3 turn = turnOf(body);
  const Mat3 inverse = body.inverseInertia();
  const auto through = [&](const Mat3& matrix) -> Vec3 { return matrix * angularImpulse; };
  const Vec3 right = through(tensorOf(body).inverse());
  return change.suspect("body-tensor", through(inverse))
      .suspect("tensor-transposed", through(turn.transpose() * inverse * turn))
      .suspect("no-inertia", angularImpulse)
      .suspect("no-inertia", angularImpulse / body.mass)
      .suspect("not-inverted", through(tensorOf(body)))
      .suspect("mass-twice", right / body.mass)
      .suspectIfNan("uninitialised");
}

/// A check's scene with a camera and colours. It runs on a little, to show what follows a failure
/// at the very end.
Scene fitToWatch(Scene scene, double duration);

class RigidCheck : public SceneCheckOf<Hooks> {
 protected:
  /// Three half sizes, each well apart from the others, in any order.
  Vec3 drawHalfSizes();
  double drawMass();

  /// Away from the origin and turned, but at rest.
  RigidBody drawBody(const Shape& shape, const std::string& name);
  RigidBody drawBox() { return drawBody(Shape::box(drawHalfSizes()), "box"); }
  RigidBody drawSphere() { return drawBody(Shape::sphere(random.between(0.2, 0.45)), "ball"); }
  /// The same body with a velocity and a spin.
  RigidBody moving(RigidBody body);
  /// The same body at 200 to 300 kg, for long runs. A solution may go from ω to L and back in every
  /// step, and so lose each time the share that a guard is of the inertia: here under 10⁻⁶.
  RigidBody heavy(RigidBody body);

  /// Bodies go in with their true inertia, so that a wrong moment costs nothing here.
  static Scene sceneOf(const Bodies& bodies, double dt, Extensions uses, const Vec3& gravity);
  static RigidBody floorBody() { return planeBody({Vec3::Zero(), upwards}); }
  /// A floor with the body's own coefficients, so that it matters little how two are combined.
  static RigidBody floorLike(const RigidBody& body);
  static std::string listOf(const Scene& scene);

  /// Builds the scene's world in a new process. Hooks that take a world are then given that one.
  void load(Scene scene);

  /// The bodies of the loaded scene after that many more steps. A stub that was met is a fault.
  Bodies bodiesAfter(const Scene& scene, std::size_t steps = 0);

  /// The scene's bodies after one call of `collide`.
  Bodies collided(const Scene& scene);

  /// Calls the test for the two shapes, which must be in that test's order.
  Contacts contactsOf(const Pair& pair);
  Pair resolved(const Pair& pair, const Contact& contact);

  /// Runs the scene for `duration`, shows it to `watch` about every `interval`, and gives its end.
  Bodies simulate(Scene scene, double duration, double interval = INFINITY,
                  const std::function<void(double time, const Bodies&)>& watch = {});

  /// The right motion of some of the next scene's bodies, for the window to show as a ghost.
  void expecting(const std::function<Bodies(double time)>& motion) { expected_ = motion; }

  /// Whether the solution takes every normal from a towards b, in its tests of spheres and in its
  /// response alike. That is charged in `spheres.detect.pair` alone, so from here on it is given
  /// contacts in its own form.
  bool adoptReversedNormals();

  /// Loads a scene whose hooks will be given contacts, in whichever form the solution has them.
  void loadForContacts(const Scene& scene);

  /// The contacts as the solution has them, once `adoptReversedNormals` has found that out.
  Contacts inOwnForm(Contacts contacts) const;

 private:
  bool probeReversedNormals();

  std::optional<bool> normalsReversed_;
  bool probeFailed_ = false;
  std::function<Bodies(double time)> expected_;
};

constexpr Extensions baseOnly{false, false, false, false};
constexpr Extensions withSpheres{true, false, false, false};
constexpr Extensions withBoxes{true, true, false, false};
constexpr Extensions withJoints{false, false, true, false};
constexpr Extensions withStacking{true, false, false, true};

inline const Vec3 weightless = Vec3::Zero();
inline const Vec3 onEarth(0, -earthGravity, 0);

}  // namespace tumble::rigid

#define CHECK(id) TUMBLE_CHECK(RigidCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(RigidCheck, id, true)
