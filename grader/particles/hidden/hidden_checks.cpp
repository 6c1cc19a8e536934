// Checks that no student's kit holds. They ask for nothing beyond the handout.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

using LinksStick = ParticleCheck;
using LinksDemo = ParticleCheck;
using WindDemo = ParticleCheck;
using ContactsTerrain = ParticleCheck;
using ContactsDemo = ParticleCheck;
// A suite has one fixture, so where the visible checks have their own, the part names the suite.
using Contacts = ParticleCheck;

TEST_F(LinksStick, Degenerate) {
  Particle a = drawParticle();
  Particle b = drawParticleNear(a, 2);
  EXPECT_TRUE(holds(shiftsBy(a, b, {}).first.norm() > negligible, "the ends do not move"));
  inCase("the two ends are at one place");
  const auto [sameA, sameB] = shiftsBy(a, a, {});
  EXPECT_TRUE(atMost("how far the ends move", sameA.norm() + sameB.norm(), 1 + typedConstant)
                  .suspectIfNan("zero-division"));
  a.pinned = b.pinned = true;
  inCase("both ends are pinned");
  const auto [pinA, pinB] = shiftsBy(a, b, {});
  EXPECT_TRUE(unchanged("how far the pins move", pinA.norm() + pinB.norm(), 0)
                  .suspectIfNan("zero-division"));
}

TEST_F(LinksDemo, Decay) {
  requireOscillation(random.between(0.1, 0.2));
}

// A triangle hangs from a level hinge. Its free corner rests where m g sin θ = κ A U² cos² θ / 3.
TEST_F(WindDemo, Flap) {
  const double angle = random.between(0.4, 0.8);
  const Vec3 downwind = random.across(Vec3::UnitY());
  const Vec3 hinge = 0.5 * downwind.cross(Vec3::UnitY());
  constexpr double mass = 0.1;
  constexpr double area = 0.5;
  Scene scene;
  scene.staging.dt = 0.01;
  scene.drag = 5;
  const double speed =
      std::sqrt(3 * mass * g * std::sin(angle) / (scene.air.pressure * area)) / std::cos(angle);
  scene.air.wind = speed * downwind;
  place(scene, hinge, 0);
  place(scene, -hinge, 0);
  place(scene, {0, -1, 0}, mass);
  for (const std::size_t pin : {0U, 1U})
    scene.join({Link::Kind::Stick, pin, 2, scene.distance(pin, 2)});
  scene.sails = {{0, 1, 2}};
  scene.skins = {{{}, scene.sails, {0.2F, 0.52F, 0.85F}, "flap", {0, 1, 2}}};
  given("a hinged triangle of {} m² with {} kg at its tip, in a wind of {} m/s", area, mass,
        show(speed));
  const std::vector<Moment> run = simulate(scene, 5, 0.05);
  ghost([=](double) {
    return ghostBall(std::sin(angle) * downwind - Vec3(0, std::cos(angle), 0), 0.03);
  });
  const auto lean = [&](const Moment& at) {
    return std::atan2(at[2].position.dot(downwind), -at[2].position.y());
  };
  for (const Moment& at : run) plot("angle from the vertical (rad)", at.time, lean(at), angle);
  // The balance is exact. The swing decays at least as fast as e^(−2t), so under 10⁻⁴ of it is
  // left. A force that is off by some share moves the balance by under 0.4 rad times that share,
  // which leaves room for sticks that are a millimetre out.
  EXPECT_TRUE(
      near("its angle from the vertical after 5 s", lean(run.back()), angle, typedConstant));
}

// The heights p i² + q j² make each cell flat, with a slope of its own.
TEST_F(ContactsTerrain, Border) {
  const double p = random.between(0.02, 0.05);
  const double q = -random.between(0.02, 0.05);
  // A spacing and a corner that are exact in binary put the points exactly on the borders.
  Terrain terrain{{-1, 0.5, 2}, 0.5, 5, 4, {}};
  for (const double j : {0, 1, 2, 3}) {
    for (const double i : {0, 1, 2, 3, 4}) terrain.heights.push_back(p * i * i + q * j * j);
  }
  for (const auto& [x, z] : {std::pair{0.0, 0.0}, {4, 0}, {4, 1.5}, {0, 3}, {2.5, 3}, {4, 3}}) {
    const double i = std::min(std::floor(x), 3.0);
    const double j = std::min(std::floor(z), 2.0);
    const double riseX = p * (2 * i + 1);
    const double riseZ = q * (2 * j + 1);
    const double ground = p * i * i + q * j * j + (x - i) * riseX + (z - j) * riseZ;
    const Vec3 normal = Vec3(-riseX, terrain.spacing, -riseZ).normalized();
    const Vec3 point = terrain.corner + Vec3(x * terrain.spacing, ground, z * terrain.spacing);
    inCase(x != std::floor(x) ? "the point is on the far border in z, halfway between two vertices"
           : z != std::floor(z)
               ? "the point is on the far border in x, halfway between two vertices"
               : fmt::format("the point is the corner that is {} in x and {} in z",
                             x == 0 ? "first" : "last", z == 0 ? "first" : "last"));
    const Proximity found = askTerrain(point, terrain);
    // On the ground itself, it does not matter which way the distance is measured.
    EXPECT_TRUE(withSlop("the distance from the ground", found.distance, 0));
    EXPECT_TRUE(closely("its normal", found.normal, normal));
  }
}

// Beside a blunt corner a point is outside two edges, and yet nearest to the middle of one.
TEST_F(Contacts, MeshObtuse) {
  const Vec3 normal = random.direction();
  const Vec3 x = random.across(normal);
  const Vec3 y = normal.cross(x);
  const Vec3 blunt = random.vector(1, 2);
  const std::array<Vec3, 3> corners{blunt, blunt + 2 * x, blunt - 1.5 * x + 0.4 * y};
  const Vec3 onEdge = blunt + random.between(0.1, 0.3) * x;
  requireNearest(corners, onEdge, 0.5 * normal - random.between(1, 2) * y);
  requireNearest(corners, corners[1], random.between(0.5, 1) * x + y);
}

TEST_F(ContactsDemo, Grounds) {
  requireSlide(Ground::Terrain, false);
  requireSlide(Ground::Mesh, false);
  requireSlide(Ground::Mesh, true);
}

}  // namespace
}  // namespace tumble::particles
