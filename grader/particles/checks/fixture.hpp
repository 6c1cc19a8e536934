// What the checks of particles share: lopsided inputs, and scenes with known motions.
#pragma once

#include <numbers>

#include "grader/marking/scene_check.hpp"
#include "grader/particles/playback.hpp"

namespace tumble::particles {

class ParticleCheck : public SceneCheck {
 public:
  static constexpr const char* assignment = "particles";
  using SceneCheck::SceneCheck;

 protected:
  static constexpr double g = 9.81;

  /// Away from the origin, of a mass other than 1, and moving unless `dt` is 0.
  Particle drawParticle(double dt = 0);
  /// The same, and `distance` away from `other`.
  Particle drawParticleNear(const Particle& other, double distance, double dt = 0);

  /// Adds a particle to a scene. A mass of 0 pins it.
  static std::size_t place(Scene& scene, const Vec3& at, double mass,
                           const Vec3& velocity = Vec3::Zero());

  /// How a hook of one link moves its two ends.
  std::pair<Vec3, Vec3> shiftsBy(const std::string& hook, Particle a, Particle b, const Link& link);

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

}  // namespace tumble::particles

#define CHECK(id) TUMBLE_CHECK(ParticleCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(ParticleCheck, id, true)
