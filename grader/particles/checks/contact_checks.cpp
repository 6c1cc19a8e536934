// The part `contacts`. Each input is built from its answer.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

using ContactsSimple = ParticleCheck;
using ContactsTerrain = ParticleCheck;
using ContactsPush = ParticleCheck;
using ContactsDemo = ParticleCheck;

TEST_F(ContactsSimple, Plane) {
  for (const double distance : {random.between(0.2, 1), -random.between(0.2, 1), -slight}) {
    const Plane plane{random.vector(1, 2), random.direction()};
    const Vec3 point = plane.point + 2 * random.across(plane.normal) + distance * plane.normal;
    given("the point {} and the plane through {} with normal {}", show(point), show(plane.point),
          show(plane.normal));
    inCase(distance > 0 ? "the point is in front of the plane" : "the point is behind the plane");
    const auto found = solution.nearPlane(point, plane);
    EXPECT_TRUE(closely("the distance", found.distance, distance, extent));
    EXPECT_TRUE(closely("the normal", found.normal, plane.normal));
  }
}

TEST_F(ContactsSimple, Sphere) {
  const Sphere sphere{random.vector(1, 2), random.between(1.3, 1.8)};
  for (const double distance : {random.between(0.2, 1), -random.between(0.1, 0.2), -slight,
                                0.05 - sphere.radius, -sphere.radius}) {
    const Vec3 normal = random.direction();
    const Vec3 offset = (sphere.radius + distance) * normal;
    const Vec3 point = sphere.centre + offset;
    given("the point {} and the sphere of radius {} about {}", show(point), show(sphere.radius),
          show(sphere.centre));
    inCase(distance > 0       ? "the point is outside the sphere"
           : offset.isZero(0) ? "the point is at the centre"
                              : "the point is inside the sphere");
    const auto found = solution.nearSphere(point, sphere);
    EXPECT_TRUE(closely("the distance", found.distance, distance, extent));
    EXPECT_TRUE(
        offset.isZero(0)
            ? closely("the normal's length", found.normal.norm(), 1).suspectIfNan("zero-division")
            : closely("the normal", found.normal, normal));
  }
}

TEST_F(ContactsTerrain, Slope) {
  Terrain terrain = drawTerrain();
  const Vec3 lean = random.vector(0.2, 0.7);
  const Vec3 normal = Vec3(lean.x(), 1, lean.z()).normalized();
  for (std::size_t n = 0; n < terrain.heights.size(); ++n) {
    terrain.heights[n] = (terrain.corner - terrain.vertex(n % 5, n / 5)).dot(normal) / normal.y();
  }
  for (const double distance : {random.between(0.03, 0.1), -random.between(0.03, 0.1)}) {
    const Vec3 ground = 0.55 * terrain.vertex(1, 1) + 0.45 * terrain.vertex(3, 2);
    const Proximity found = askTerrain(ground + distance * normal, terrain);
    noteSlopes(found.normal, normal);
    EXPECT_TRUE(closely("the normal of this even slope", found.normal, normal)
                    .suspect("uphill", Vec3(-normal.x(), normal.y(), -normal.z())));
    EXPECT_TRUE(closely("the distance", found.distance, distance, extent)
                    .suspect("vertical", distance / normal.y()));
  }
}

TEST_F(ContactsTerrain, Cells) {
  Terrain terrain = drawTerrain();
  for (double& height : terrain.heights) height = random.between(-0.3, 0.3);
  for (std::size_t n = 0; n < 24; ++n) {
    const std::size_t i = n / 2 % 4;
    const std::size_t j = n / 8;
    const Vec3 a = terrain.vertex(i, j);
    const Vec3 b = terrain.vertex(i + 1, j + 1);
    const std::array<Vec3, 2> third{terrain.vertex(i + 1, j), terrain.vertex(i, j + 1)};
    const std::array<Vec3, 2> normals{(b - a).cross(third[0] - a).normalized(),
                                      (third[1] - a).cross(b - a).normalized()};
    const Vec3 diagonal = a + random.between(0.1, 0.9) * (b - a);
    // Every third point is close to the diagonal.
    const Vec3 ground =
        diagonal + (n % 3 == 0 ? 0.02 : random.between(0.1, 0.8)) * (third[n % 2] - diagonal);
    const double height = random.between(-0.2, 0.2);
    inCase(n % 2 == 0 ? "the point is over its cell's triangle with u > v"
                      : "the point is over its cell's triangle with u < v");
    const Proximity found = askTerrain(ground + Vec3(0, height, 0), terrain);
    noteSlopes(found.normal, normals[n % 2]);
    EXPECT_TRUE(
        closely(fmt::format("the normal in cell ({}, {})", i, j), found.normal, normals[n % 2])
            .suspect("other-triangle", normals[1 - n % 2]));
    EXPECT_TRUE(closely("the distance", found.distance, height * normals[n % 2].y(), extent)
                    .suspect("vertical", height));
  }
}

class ContactsMesh : public ParticleCheck {
 protected:
  const Vec3 normal = random.direction();
  const Vec3 u = random.across(normal);
  const Vec3 start = random.vector(1, 2);
  const std::array<Vec3, 3> corners{start, start + 1.5 * u,
                                    start + 0.6 * u + 1.2 * normal.cross(u)};
};

TEST_F(ContactsMesh, Face) {
  for (const double height : {random.between(0.2, 1), -random.between(0.2, 1), 0.0}) {
    const double s = random.between(0.1, 0.4);
    const double t = random.between(0.1, 0.4);
    requireNearest(corners, (1 - s - t) * corners[0] + s * corners[1] + t * corners[2],
                   height * normal);
  }
  requireNearest(corners, start + 0.7 * u + slight * normal.cross(u), 0.5 * normal);
}

TEST_F(ContactsMesh, Border) {
  const Vec3 lift = random.between(0.2, 1) * normal;
  const Vec3 outward = u.cross(normal);
  requireNearest(corners, start + random.between(0.3, 1.2) * u, 0.3 * outward + lift);
  requireNearest(corners, start + random.between(0.3, 1.2) * u, slight * outward + lift);
  requireNearest(corners, start, random.between(0.2, 0.6) * (outward - u) - lift);
}

TEST_F(ContactsPush, Out) {
  const double radius = random.between(0.1, 0.2);
  const double pinsDepth = 0.5 * radius;
  for (const double depth :
       {1.5 * radius, 0.4 * radius, slight, -0.3 * radius, -slight, pinsDepth}) {
    Particle old = drawParticle(0.05);
    old.force = random.vector(1, 3);
    old.radius = radius;
    old.pinned = depth == pinsDepth;
    const bool pushed = depth > 0 && !old.pinned;
    // Where nothing should happen, friction must not either.
    const double friction = pushed ? 0 : 0.8;
    const Proximity surface{radius - depth, random.direction()};
    given("{} of radius {}, at the distance {} from a surface with normal {} and friction {}",
          describe(old), show(radius), show(surface.distance), show(surface.normal), friction);
    Particle now = old;
    inCase(old.pinned       ? "the particle is pinned"
           : !pushed        ? "the particle is clear of the surface"
           : depth > radius ? "its centre is behind the surface"
                            : "it overlaps, with its centre in front of the surface");
    solution.pushOut(now, surface, friction);
    const Vec3 move = now.position - old.position;
    if (pushed) {
      EXPECT_TRUE(withSlop("its move", move, depth * surface.normal)
                      .suspect("no-radius", -surface.distance * surface.normal)
                      .suspectIf("dead-zone", depth <= slight && move.norm() < negligible));
    } else {
      EXPECT_TRUE(unchanged("its move", move, Vec3(0, 0, 0))
                      .suspectIf(old.pinned ? "pinned-moves" : "sticky", true));
    }
    requireOnlyMoved(old, now);
  }
}

TEST_F(ContactsPush, Friction) {
  const double friction = random.between(0.4, 0.7);
  // Deep, so that a millimetre of slop is little.
  const double depth = random.between(0.2, 0.3);
  // A particle that is on its way out is pushed, and so held back, like one that is on its way in.
  for (const auto& [slide, sinking] : {std::pair{random.between(0.5, 0.8), 0.03},
                                       {random.between(0.5, 0.8), -0.03},
                                       {0.6 * friction * depth, 0.03},
                                       {slight, 0.03},
                                       {0.0, 0.03}}) {
    // With no slide, an upright normal leaves exactly zero to divide by.
    const Vec3 normal = slide == 0 ? Vec3::UnitY() : random.direction();
    const Vec3 tangent = random.across(normal);
    Particle old = drawParticle();
    old.previous = old.position - slide * tangent + sinking * normal;
    given("a particle that is {} deep, and has sunk {} and slid {} in this step, with friction {}",
          show(depth), sinking, show(slide), show(friction));
    Particle now = old;
    inCase(slide == 0                 ? "there is no slide"
           : slide < friction * depth ? "friction can stop the whole slide"
                                      : "the slide is longer than friction can stop");
    solution.pushOut(now, Proximity{old.radius - depth, normal}, friction);
    const Vec3 move = now.position - old.position;
    const double along = move.dot(tangent);
    note(withSlop("its move along the normal", move.dot(normal), depth));
    EXPECT_TRUE(
        withSlop("how far friction takes it back", -along, std::min(slide, friction * depth))
            .suspectIfNan("zero-division")
            .suspect("friction-reverses", friction * depth)
            .suspectIf("dead-zone", slide == slight && std::abs(along) < negligible)
            .suspect("viscous", friction * slide));
    EXPECT_TRUE(withSlop("the rest of its move", move - along * tangent, depth * normal));
    requireOnlyMoved(old, now);
  }
}

TEST_F(ContactsDemo, Slope) {
  requireSlide(Ground::Plane, false);
  requireSlide(Ground::Plane, true);

  // Only with obstacles does it show whether `keepOut` comes at the end of a sweep.
  Scene scene;
  scene.sweeps = 2;
  scene.obstacles.planes = {{}};
  place(scene, {0, -1, 0}, 0);
  place(scene, {0, 0.03, 0}, 1);
  scene.join({.a = 0, .b = 1, .length = random.between(0.7, 0.9), .firmness = 0.5});
  given("a particle on level ground, which a stick pulls down");
  const double height = simulate(scene, scene.staging.dt, scene.staging.dt).back()[1].position.y();
  EXPECT_TRUE(atLeast("its height after one step", height, 0.03 - 2 * negligible)
                  .suspectIf("no-keep-out", height < 0));
}

// Sliding from the top at v₀, it leaves where cos θ = (2 + v₀² / g R) / 3, with v² = g R cos θ.
TEST_F(ContactsDemo, Dome) {
  // Large, so that its speed is high beside what a long step and slop may cost.
  const double radius = random.between(3.2, 4.8);
  const double speed = random.between(1, 2);
  const Vec3 centre = random.vector(0.5, 1);
  const Vec3 heading = random.across(Vec3::UnitY());
  Scene scene;
  const double dt = scene.staging.dt = 0.01;
  scene.sweeps = 1;
  scene.obstacles.spheres = {{centre, radius - 0.03}};
  place(scene, centre + Vec3(0, radius, 0), 2, speed * heading);
  given("a particle that slides off a smooth dome of radius {} from {} m/s", show(radius),
        show(speed));
  const double cosine = (2 + speed * speed / (g * radius)) / 3;
  const double level = std::sqrt(g * radius * cosine) * cosine;
  const std::vector<Moment> run = simulate(scene, 2.4, 0.04);
  for (const Moment& at : run) {
    plot("level speed (m/s)", at.time, at[0].velocity.dot(heading), level);
  }
  // The method is of first order on a curved surface: we allow two steps' worth of gravity. Code
  // that waits for a millimetre of overlap then throws the particle out by that much in one step.
  EXPECT_TRUE(near("its level speed once it has left", run.back()[0].velocity.dot(heading), level,
                   2 * g * dt + negligible / dt));
}

}  // namespace
}  // namespace tumble::particles
