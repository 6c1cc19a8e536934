// What the checks of particles share: lopsided inputs, and scenes with known motions.
#pragma once

#include <numbers>

#include "generated/particles/hook_calls.hpp"
#include "grader/engine/checks/scene_check.hpp"
#include "grader/particles/playback.hpp"

namespace tumble::particles {

/// No particle of a single call is further than this from the origin, in metres.
constexpr double extent = 6;

/// For a move that removes an error or an overlap. Beside what `closely` allows, it may stop a
/// millimetre short.
inline Comparison withSlop(std::string quantity, const Value& actual, const Value& expected) {
  return near(std::move(quantity), actual, expected,
              typedConstant * expected.size() + negligible + roundingOf(extent));
}

/// For what a hook should leave alone or copy. It may still pass through single precision.
inline Comparison unchanged(std::string quantity, const Value& actual, const Value& expected) {
  return near(std::move(quantity), actual, expected, roundingOf(extent + expected.size()));
}

/// What single precision does to a path within `state` of the origin. The velocity is a difference
/// of positions, so each step's rounding is repeated in every later step.
inline double driftOf(double state, std::size_t steps) {
  return roundingOf(state) * static_cast<double>(steps * steps) / 2;
}

inline std::string describe(const Particle& particle) {
  return fmt::format("{} at {}", particle.pinned ? "a pin" : show(particle.mass) + " kg",
                     show(particle.position));
}

/// The hook that satisfies a stick, a rope or a bumper.
inline const char* hookFor(Link::Kind kind) {
  return kind == Link::Kind::Rope     ? "satisfyRope"
         : kind == Link::Kind::Bumper ? "satisfyBumper"
                                      : "satisfyStick";
}

/// Where on the triangle `a`, `b`, `c` a point is, in words for a finding.
inline std::string placeOnTriangle(const Vec3& point, const std::array<Vec3, 3>& corners) {
  if (std::ranges::count(corners, point) > 0) return "the nearest point is a corner";
  for (std::size_t from = 0; from < 3; ++from) {
    const std::size_t to = (from + 1) % 3;
    if ((point - corners[from]).cross(corners[to] - corners[from]).norm() > 1e-9) continue;
    return fmt::format("the nearest point is on the edge from `{}` to `{}`", "abc"[from],
                       "abc"[to]);
  }
  return "the nearest point is inside the face";
}

class ParticleCheck : public SceneCheckOf<Hooks> {
 protected:
  static constexpr double g = 9.81;
  /// An error that is small, and yet too large to be taken for zero.
  static constexpr double slight = 4 * negligible;

  /// Away from the origin, of a mass other than 1, and moving unless `dt` is 0.
  Particle drawParticle(double dt = 0) {
    Particle particle;
    particle.position = random.vector(0.5, 2);
    particle.previous = particle.position - dt * random.vector(0.5, 2);
    particle.mass = random.between(1.5, 3);
    return particle;
  }

  /// The same, and `distance` away from `other`.
  Particle drawParticleNear(const Particle& other, double distance, double dt = 0) {
    Particle particle = drawParticle(dt);
    const Vec3 shift = other.position + distance * random.direction() - particle.position;
    particle.position += shift;
    particle.previous += shift;
    return particle;
  }

  /// Adds a particle to a scene. A mass of 0 pins it.
  static std::size_t place(Scene& scene, const Vec3& at, double mass,
                           const Vec3& velocity = Vec3::Zero(), double radius = 0.03) {
    const Particle particle{at, at, Vec3::Zero(), mass == 0 ? 1 : mass, radius, mass == 0};
    return scene.add(fmt::format("particle {}", scene.particles.size()), particle, velocity,
                     {0.9F, 0.36F, 0.22F});
  }

  /// Demands that nothing but `position` has changed.
  void requireOnlyMoved(const Particle& old, const Particle& now) {
    EXPECT_TRUE(unchanged("`previous`, which should stay as it is", now.previous, old.previous));
    EXPECT_TRUE(unchanged("`force`, which should stay as it is", now.force, old.force));
    EXPECT_TRUE(unchanged("`mass`, which should stay as it is", now.mass, old.mass));
    EXPECT_TRUE(unchanged("`radius`, which should stay as it is", now.radius, old.radius));
    EXPECT_TRUE(holds(now.pinned == old.pinned, "`pinned` has changed"));
  }

  /// Demands that nothing but `force` has changed.
  void requireOnlyForced(const Particle& old, const Particle& now) {
    EXPECT_TRUE(unchanged("`position`, which a force leaves alone", now.position, old.position));
    Particle forced = old;
    forced.force = now.force;
    requireOnlyMoved(forced, now);
  }

  /// How the hook for that kind of link moves its two ends.
  std::pair<Vec3, Vec3> shiftsBy(Particle a, Particle b, const Link& link) {
    given("{} of length {} and firmness {}, from {} to {}", hookFor(link.kind), show(link.length),
          show(link.firmness), describe(a), describe(b));
    a.force = b.force = random.vector(1, 3);
    const Particle oldA = a;
    const Particle oldB = b;
    if (link.kind == Link::Kind::Stick) solution.satisfyStick(a, b, link);
    if (link.kind == Link::Kind::Rope) solution.satisfyRope(a, b, link);
    if (link.kind == Link::Kind::Bumper) solution.satisfyBumper(a, b, link);
    requireOnlyMoved(oldA, a);
    requireOnlyMoved(oldB, b);
    return {a.position - oldA.position, b.position - oldB.position};
  }

  /// A terrain of 5 by 4 vertices, at height 0.
  Terrain drawTerrain() {
    return {random.vector(1, 3), random.between(0.4, 0.7), 5, 4, std::vector<double>(20, 0.0)};
  }

  Proximity askTerrain(const Vec3& point, const Terrain& terrain) {
    given("the point {} and a terrain of {} columns and {} rows, {} apart, with its corner at {}",
          show(point), terrain.columns, terrain.rows, show(terrain.spacing), show(terrain.corner));
    return solution.nearTerrain(point, terrain);
  }

  /// The two slopes that a normal of the ground stands for.
  void noteSlopes(const Vec3& found, const Vec3& right) {
    note(near("the slope along x that your normal has", -found.x() / found.y(),
              -right.x() / right.y(), 4 * typedConstant));
    note(near("the slope along z that your normal has", -found.z() / found.y(),
              -right.z() / right.y(), 4 * typedConstant));
  }

  /// Demands that the solution finds `nearest` for a point that is `offset` away from it.
  void requireNearest(const std::array<Vec3, 3>& corners, const Vec3& nearest, const Vec3& offset) {
    const Vec3 point = nearest + offset;
    // Every order of the corners: three rotations, in both windings.
    for (std::size_t order = 0; order < 6; ++order) {
      const Vec3& a = corners[order % 3];
      const Vec3& b = corners[(order + 1 + order / 3) % 3];
      const Vec3& c = corners[(order + 2 - order / 3) % 3];
      given("the triangle {}, {}, {}", show(a), show(b), show(c));
      inCase(placeOnTriangle(nearest, {a, b, c}));
      const Vec3 found = solution.closestOnTriangle(point, a, b, c);
      const auto isBeyond = [&](const Vec3& from, const Vec3& to) {
        return (found - from).cross(to - from).norm() < negligible &&
               (found - from).dot(found - to) > negligible;
      };
      const auto isFootOn = [&](const Vec3& from, const Vec3& to) {
        return isWithin(found, from, to) && std::abs((point - found).dot(to - from)) < negligible;
      };
      const Vec3 normal = (b - a).cross(c - a).normalized();
      note(near("how far your point is off the triangle's plane", (found - a).dot(normal), 0,
                2 * negligible));
      for (const auto& [from, to, edge] :
           {std::tuple(a, b, "`a` to `b`"), {b, c, "`b` to `c`"}, {c, a, "`c` to `a`"}})
        noteShare(found, nearest, from, to, edge);
      // No constant enters, and a point may be taken for being on an edge that it is next to.
      EXPECT_TRUE(
          near("its nearest point to " + show(point), found, nearest,
               negligible + roundingOf(extent))
              .suspect("whole-plane", point - offset.dot(normal) * normal)
              .suspectIf("endless-edge", isBeyond(a, b) || isBeyond(b, c) || isBeyond(c, a))
              .suspectIf("farther-edge", offset.cross(normal).norm() > negligible &&
                                             (isFootOn(a, b) || isFootOn(b, c) || isFootOn(c, a))));
    }
  }

  /// On the edge, and at neither of its ends.
  static bool isWithin(const Vec3& point, const Vec3& from, const Vec3& to) {
    return (point - from).cross(to - from).norm() < negligible &&
           (point - from).dot(point - to) < -negligible;
  }

  /// If both points are within this edge.
  void noteShare(const Vec3& found, const Vec3& nearest, const Vec3& from, const Vec3& to,
                 const std::string& edge) {
    if (!isWithin(found, from, to) || !isWithin(nearest, from, to)) return;
    const double length = (to - from).norm();
    note(near("t, your point's share of the way from " + edge, (found - from).norm() / length,
              (nearest - from).norm() / length, 2 * negligible / length));
  }

  /// A mass on a spring with a damper, against the closed form.
  void requireOscillation(double dampingRatio) {
    const double mass = random.between(0.5, 2);
    // A slow swing allows long steps, in which the spring moves the mass by far more than rounding.
    const double omega = random.between(1.5, 2.5);
    const double amplitude = random.between(0.3, 0.5);
    const Vec3 anchor = random.vector(0.5, 1);
    const Vec3 axis = random.direction();
    Scene scene;
    scene.gravity = Vec3::Zero();
    const double dt = scene.staging.dt = 0.0125;
    scene.sweeps = 1;
    place(scene, anchor, 0);
    place(scene, anchor + (1 + amplitude) * axis, mass);
    const double stiffness = mass * omega * omega;
    const double damping = 2 * dampingRatio * mass * omega;
    scene.join({.kind = Link::Kind::Spring, .a = 0, .b = 1, .length = 1, .stiffness = stiffness});
    if (damping > 0) scene.join({.kind = Link::Kind::Damper, .a = 1, .b = 0, .damping = damping});
    given("{} kg on a spring of {} N/m with damping {} N s/m, let go {} m stretched", show(mass),
          show(stiffness), show(damping), show(amplitude));

    const auto stretchAt = [=](double t) {
      const double decay = dampingRatio * omega;
      const double turn = std::sqrt(omega * omega - decay * decay);
      return amplitude * std::exp(-decay * t) *
             (std::cos(turn * t) + decay / turn * std::sin(turn * t));
    };
    const double duration = 2 * 2 * std::numbers::pi / omega;
    const std::vector<Moment> run = simulate(scene, duration, 0.05);
    ghost([=](double t) { return ghostBall(anchor + (1 + stretchAt(t)) * axis, 0.03); });
    // The start and the damper's velocity each lag half a step, which costs A ω Δt / 2. We allow
    // twice their sum. A guard on Δt takes its share of the velocity in each step, and half that of
    // the swing. Together they allow an error of under 1% in the period.
    const double guarded = divisionGuard / dt * duration / dt / 2;
    EXPECT_TRUE(throughout(
        run, "stretch (m)", [&](const Moment& at) { return (at[1].position - anchor).norm() - 1; },
        stretchAt, amplitude * (2 * omega * dt + guarded) + negligible));
  }

  enum class Ground { Plane, Terrain, Mesh };
  /// A particle slides down a slope, or stays, as Coulomb's law says.
  void requireSlide(Ground ground, bool sticks) {
    const double tilt = random.between(0.35, 0.6);
    const double friction = std::tan(tilt) * (sticks ? 1.2 : random.between(0.3, 0.6));
    const Vec3 level = random.across(Vec3::UnitY());
    const Vec3 downhill = std::cos(tilt) * level - std::sin(tilt) * Vec3::UnitY();
    const Vec3 normal = std::sin(tilt) * level + std::cos(tilt) * Vec3::UnitY();
    Scene scene;
    // In so long a step the particle sinks by 8 cm, beside which a millimetre of slop is little.
    constexpr double radius = 0.15;
    scene.staging.dt = 0.1;
    scene.sweeps = 2;
    const Vec3 start = radius * normal;
    place(scene, start, random.between(0.5, 3), Vec3::Zero(), radius);

    Terrain terrain{{-3.1, 0, -3.3}, 1, 8, 8, std::vector<double>(64, 0.0), friction};
    for (std::size_t n = 0; n < 64; ++n) {
      terrain.heights[n] = -terrain.vertex(n % 8, n / 8).dot(normal) / normal.y();
    }
    const Mesh mesh{
        {terrain.vertex(0, 0), terrain.vertex(7, 0), terrain.vertex(7, 7), terrain.vertex(0, 7)},
        {{0, 1, 2}, {0, 3, 2}},
        friction};
    if (ground == Ground::Plane) scene.obstacles.planes = {{Vec3::Zero(), normal, friction}};
    if (ground == Ground::Terrain) scene.obstacles.terrains = {terrain};
    if (ground == Ground::Mesh) scene.obstacles.meshes = {mesh};
    given("a particle on a {} that slopes by {} rad, with friction {}",
          std::array{"plane", "terrain", "mesh"}[static_cast<std::size_t>(ground)], show(tilt),
          show(friction));

    const double acceleration = sticks ? 0 : g * (std::sin(tilt) - friction * std::cos(tilt));
    const auto travelAt = [=](double t) { return acceleration * t * t / 2; };
    const std::vector<Moment> run = simulate(scene, 1, scene.staging.dt);
    ghost([=](double t) { return ghostBall(start + travelAt(t) * downhill, radius); });
    // Each step is exact, however long, but for the slop. If the push has it and friction does not,
    // each sweep is out by μ times the slop, and every later step repeats that error.
    const std::size_t repeats = scene.sweeps * run.size() * (run.size() + 1) / 2;
    const double slop = friction * negligible * static_cast<double>(repeats);
    const auto height = [&](const Moment& at) { return at[0].position.dot(normal); };
    EXPECT_TRUE(steady(run, "height above the slope (m)", height, radius, 2 * negligible));
    EXPECT_TRUE(throughout(
        run, "distance slid (m)", [&](const Moment& at) { return at[0].position.dot(downhill); },
        travelAt, slop + negligible + driftOf(extent, run.size())));
  }
};

}  // namespace tumble::particles

#define CHECK(id) TUMBLE_CHECK(ParticleCheck, id, false)
#define MOTION_CHECK(id) TUMBLE_CHECK(ParticleCheck, id, true)
