// Relaxation, and the demonstrations of the part `links`.
#include "grader/particles/checks/fixture.hpp"

namespace tumble::particles {
namespace {

using LinksDemo = ParticleCheck;

class LinksRelax : public ParticleCheck {
 protected:
  /// Relaxes `ends`, and gives the number of calls of `keepOut`.
  double relax(const std::vector<Link>& links, std::size_t sweeps) {
    const std::size_t count = ends.size();
    const auto calls = solution.relaxAlone(ends, links, sweeps);
    EXPECT_TRUE(holds(ends.size() == count, "the number of particles has changed"));
    return static_cast<double>(calls);
  }

  double lengthOf(const Link& link) const {
    return (ends[link.a].position - ends[link.b].position).norm();
  }

  std::vector<Particle> ends;
};

TEST_F(LinksRelax, Sweeps) {
  // Each sweep leaves the share 1 − s of a lone link's error, so what is left counts the sweeps.
  // The last one still removes a centimetre.
  for (const std::size_t sweeps : {3 + random.below(4), 12 + random.below(8)}) {
    ends = {drawParticle()};
    ends.push_back(drawParticleNear(ends[0], 2));
    const Link stick{.a = 1, .b = 0, .length = 1, .firmness = random.between(0.05, 0.12)};
    given("{} sweeps over one stick of firmness {} that is 1 m too long", sweeps,
          show(stick.firmness));
    const double calls = relax({stick}, sweeps);
    EXPECT_TRUE(withSlop("how much too long it is afterwards", lengthOf(stick) - 1,
                         std::pow(1 - stick.firmness, static_cast<double>(sweeps)))
                    .suspect("no-effect", 1)
                    .suspect("one-sweep", 1 - stick.firmness));
    EXPECT_TRUE(atLeast("calls of world.keepOut()", calls, static_cast<double>(sweeps))
                    .suspectIf("no-keep-out", calls <= 1));
  }

  given("a world with no links");
  EXPECT_TRUE(atLeast("calls of world.keepOut()", relax({}, 3), 1).suspectIf("no-keep-out", true));

  // In either order a sweep halves what is left. Code that stops once no end moves by a millimetre
  // leaves an error of under four.
  const Vec3 along = random.direction();
  ends = {{.pinned = true}, {.position = 1.5 * along}, {.position = 3 * along}};
  const std::vector<Link> chain{{Link::Kind::Stick, 0, 1, 1}, {Link::Kind::Stick, 1, 2, 1}};
  given("30 sweeps over two sticks of length 1 in a row from a pin, each 0.5 m too long");
  relax(chain, 30);
  for (const Link& stick : chain) {
    EXPECT_TRUE(near("a stick's length afterwards", lengthOf(stick), 1, slight + negligible));
  }
}

// The number of sweeps is judged above, so here each link is compared with the stick beside it.
TEST_F(LinksRelax, Kinds) {
  const std::array<const char*, 5> names{"stick", "rope", "bumper", "spring", "damper"};
  const std::array<bool, 10> acts{true, true, false, false, false, true, false, true, false, false};
  std::vector<Link> links;
  for (std::size_t n = 0; n < 10; ++n) {
    ends.push_back(drawParticle());
    ends.push_back(drawParticleNear(ends.back(), n < 5 ? 1.5 : 0.5));
    links.push_back({static_cast<Link::Kind>(n % 5), 2 * n, 2 * n + 1, 1, 0.4, 50, 5});
  }
  given("two sweeps over ten separate links of length 1 and firmness 0.4, two of each kind");
  relax(links, 2);
  for (std::size_t n = 0; n < 10; ++n) {
    const double before = n < 5 ? 1.5 : 0.5;
    const double asStick = lengthOf(links[n - n % 5]);
    EXPECT_TRUE(holds(std::abs(asStick - 1) < 0.4,
                      fmt::format("the stick that was {} long is {} long", before, show(asStick))));
    EXPECT_TRUE(withSlop(fmt::format("the length of the {} that was {} long", names[n % 5], before),
                         lengthOf(links[n]), acts[n] ? asStick : before)
                    .suspect("wrong-kind", asStick));
    EXPECT_TRUE(unchanged(fmt::format("the force on an end of that {}", names[n % 5]),
                          ends[2 * n].force, Vec3(0, 0, 0)));
  }
}

TEST_F(LinksDemo, Period) {
  requireOscillation(0);
}

// A chain of length 2 a sinh(w / a) between pins that are 2 w apart hangs as y = a cosh(x / a).
TEST_F(LinksDemo, Catenary) {
  constexpr std::size_t count = 20;
  // The links are long, so that a millimetre in each is little.
  const double a = random.between(2.8, 4);
  const double halfWidth = random.between(3.2, 4);
  const double halfLength = a * std::sinh(halfWidth / a);
  const auto heightAt = [=](double x) { return a * (std::cosh(x / a) - std::cosh(halfWidth / a)); };
  const Vec3 across = random.across(Vec3::UnitY());
  const double depth = std::sqrt(halfLength * halfLength - halfWidth * halfWidth);
  Scene scene;
  scene.staging.dt = 0.01;
  scene.sweeps = 40;
  scene.drag = 3;
  std::vector<Figure> curve;
  for (std::size_t i = 0; i <= count; ++i) {
    // It starts as a V.
    const double s = 2 * static_cast<double>(i) / count - 1;
    place(scene, s * halfWidth * across - Vec3(0, depth * (1 - std::abs(s)), 0),
          i % count == 0 ? 0 : 0.1);
    if (i > 0) scene.join({Link::Kind::Stick, i - 1, i, 2 * halfLength / count});
    const double x = a * std::asinh(s * halfLength / a);
    curve.push_back(ghostBall(x * across + Vec3(0, heightAt(x), 0), 0.03)[0]);
  }
  given("a chain of {} sticks, {} m long, between pins that are {} m apart", count,
        show(2 * halfLength), show(2 * halfWidth));
  const std::vector<Moment> run = simulate(scene, 6, 0.08);
  ghost([=](double) { return curve; });

  // Straight links of length l cut the curve's corners by up to l² / 8a. A link that bears the
  // weight of n particles, at most `count`, stays stretched by 2 n g Δt² / sweeps, and the sag
  // grows by about as much as the chain's length does. Each link may keep an error that is
  // negligible. Drag leaves e⁻⁹ of the first swing, which is under a millimetre.
  const double dt = scene.staging.dt;
  const double tolerance = std::pow(2 * halfLength / count, 2) / (8 * a) +
                           2 * count * count * g * dt * dt / static_cast<double>(scene.sweeps) +
                           (count + 1) * negligible;
  for (const Moment& at : run) {
    plot("height of the middle (m)", at.time, at[count / 2].position.y(), heightAt(0));
  }
  for (const Motion& particle : run.back().motions) {
    EXPECT_TRUE(near(fmt::format("the height of particle {} after 6 s", particle.index),
                     particle.position.y(), heightAt(particle.position.dot(across)),
                     2 * tolerance));
  }
  EXPECT_TRUE(near("the sag of the middle", -run.back()[count / 2].position.y(), -heightAt(0),
                   2 * tolerance));
}

}  // namespace
}  // namespace tumble::particles
