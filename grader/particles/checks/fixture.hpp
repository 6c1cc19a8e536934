// What the checks of particles share: lopsided inputs, and scenes with known motions.
#pragma once

#include <numbers>

#include "grader/engine/checks/scene_check.hpp"
#include "grader/particles/hook_calls.hpp"
#include "grader/particles/playback.hpp"

namespace tumble::particles {

/// No particle of a single call is further than this from the origin, in metres.
constexpr double extent = 6;

/// For a move that removes an error or an overlap. Beside what `closely` allows, it may stop a
/// millimetre short.
Comparison withSlop(std::string quantity, const Value& actual, const Value& expected);

/// For what a hook should leave alone or copy. It may still pass through single precision.
Comparison unchanged(std::string quantity, const Value& actual, const Value& expected);

/// What single precision does to a path within `state` of the origin. The velocity is a difference
/// of positions, so each step's rounding is repeated in every later step.
double driftOf(double state, std::size_t steps);

class ParticleCheck : public SceneCheckOf<Hooks> {
 protected:
  static constexpr double g = 9.81;
  /// An error that is small, and yet too large to be taken for zero.
  static constexpr double slight = 4 * negligible;

  /// Away from the origin, of a mass other than 1, and moving unless `dt` is 0.
  Particle drawParticle(double dt = 0);
  /// The same, and `distance` away from `other`.
  Particle drawParticleNear(const Particle& other, double distance, double dt = 0);

  /// Adds a particle to a scene. A mass of 0 pins it.
  static std::size_t place(Scene& scene, const Vec3& at, double mass,
                           const Vec3& velocity = Vec3::Zero(), double radius = 0.03);

  /// Demands that nothing but `position` has changed.
  void requireOnlyMoved(const Particle& old, const Particle& now);
  /// Demands that nothing but `force` has changed.
  void requireOnlyForced(const Particle& old, const Particle& now);

  /// How the hook for that kind of link moves its two ends.
  std::pair<Vec3, Vec3> shiftsBy(Particle a, Particle b, const Link& link);

  /// A terrain of 5 by 4 vertices, at height 0.
  Terrain drawTerrain();
  Proximity askTerrain(const Vec3& point, const Terrain& terrain);

  /// Demands that the solution finds `nearest` for a point that is `offset` away from it.
  void requireNearest(const std::array<Vec3, 3>& corners, const Vec3& nearest, const Vec3& offset);

  /// A mass on a spring with a damper, against the closed form.
  void requireOscillation(double dampingRatio);

  enum class Ground { Plane, Terrain, Mesh };
  /// A particle slides down a slope, or stays, as Coulomb's law says.
  void requireSlide(Ground ground, bool sticks);
};

std::string describe(const Particle& particle);
/// The hook that satisfies a stick, a rope or a bumper.
const char* hookFor(Link::Kind kind);

}  // namespace tumble::particles

#define CHECK(id) TUMBLE_CHECK(ParticleCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(ParticleCheck, id, true)
