// The first five rungs of the ladder, each of which asks one thing more than the last.
#include "grader/ragdoll/checks/fixture.hpp"

namespace tumble::ragdoll {
namespace {

/// The angle of a pendulum at each multiple of `h`, by Runge–Kutta on θ̈ = −(g / L) sin θ.
std::vector<double> exactSwing(double gOverL, double angle, double rate, double h,
                               std::size_t steps) {
  using State = Eigen::Vector2d;
  const auto slope = [&](const State& s) { return State(s[1], -gOverL * std::sin(s[0])); };
  std::vector<double> angles{angle};
  for (State s(angle, rate); angles.size() <= steps; angles.push_back(s[0])) {
    const State k1 = slope(s);
    const State k2 = slope(s + h / 2 * k1);
    const State k3 = slope(s + h / 2 * k2);
    s += h / 6 * (k1 + 2 * k2 + 2 * k3 + slope(s + h * k3));
  }
  return angles;
}

class LadderCheck : public RagdollCheck {
 protected:
  /// Putting a ball back on its circle is a step of implicit Euler, which damps a swing at the rate
  /// (g / L + ω²) Δt / 2 at most, where ω is its fastest. The period changes with the amplitude,
  /// which can double the error. The start and each bounce may be a step early, which is ω Δt. A
  /// link that is a millimetre out changes the phase by half that share of it.
  double swingTolerance(double amplitude, double dt, double duration) const {
    const double fastest = std::sqrt(2 * g / length * (1 - std::cos(amplitude)));
    const double slop = negligible / length * std::sqrt(g / length) * duration / 2;
    return amplitude * ((g / length + fastest * fastest) * dt * duration + slop) + 2 * fastest * dt;
  }

  double angleOf(const Moment& at, std::size_t child) const {
    const Vec3 offset = at[child].position - at[0].position;
    return std::atan2(offset.dot(level), -offset.y());
  }

  /// A child is let go at `angle` from a parent that moves at `speed`. As seen from that parent, it
  /// is a pendulum that starts with the opposite speed.
  void requireSwing(double angle, double speed) {
    Scene scene = bareScene(0.002);
    scene.settings.sweeps = 1;
    // It passes the origin halfway, where single precision is finest.
    const Vec3 pivot = random.vector(0.5, 1) - 1.5 * speed * level;
    place(scene, {.position = pivot, .velocity = speed * level, .driven = true});
    place(scene, {.position = pivot + length * leaning(down, level, angle), .mass = 2.5});
    scene.tieTo(0);
    given("a child let go at {} rad on a link of {} m, from a parent that moves at {} m/s",
          show(angle), show(length), show(speed));
    const double dt = scene.staging.dt;
    const auto angles = exactSwing(g / length, angle, -speed / length, dt, scene.stepAt(3));
    const auto exact = [=](double t) {
      return angles[std::min(angles.size() - 1, static_cast<std::size_t>(std::lround(t / dt)))];
    };
    const std::vector<Moment> run = simulate(scene, 3, 0.03);
    ghost([=, level = level, length = length, down = down](double t) {
      return ghostBall(pivot + t * speed * level + length * leaning(down, level, exact(t)), 0.1);
    });
    requireLinks(scene, run, 2 * negligible);
    const double amplitude = std::acos(std::cos(angle) - speed * speed / (2 * g * length));
    const auto found = [&](const Moment& at) { return angleOf(at, 1); };
    EXPECT_TRUE(throughout(run, "angle (rad)", found, exact, swingTolerance(amplitude, dt, 3)));
  }

  /// No ball sinks into the floor, or into any but its parent, by more than `tolerance`.
  void requireSolid(const Scene& scene, const std::vector<Moment>& run, double tolerance) {
    const auto deepest = [&](const Moment& at) {
      double depth = 0;
      for (std::size_t a = 0; a < scene.balls.size(); ++a) {
        const double radius = scene.balls[a].radius;
        if (scene.settings.hasFloor) depth = std::max(depth, radius - at[a].position.y());
        for (std::size_t b = 1; b < a; ++b) {
          depth = std::max(
              depth, radius + scene.balls[b].radius - (at[a].position - at[b].position).norm());
        }
      }
      return depth;
    };
    EXPECT_TRUE(steady(run, "deepest overlap (m)", deepest, 0, tolerance));
  }

  /// The restitution that this solution gives two balls that both have `each`. The rules for mixing
  /// give from its square to itself, and which one is used is charged elsewhere.
  double mixedRestitution(double each) {
    Ball a{.position = {0, 0.2, 0}, .velocity = down, .restitution = each};
    Ball b{.restitution = each};
    given("two balls of restitution {} meet head on", show(each));
    solution.bounce(a, b, Vec3(0, 1, 0));
    const double found = a.velocity.y() - b.velocity.y();
    return found > (1 - typedConstant) * each * each ? std::min(found, each) : each;
  }

  void requireTouch(const std::vector<Moment>& run, std::size_t ball, Touch touch) {
    const auto touches = [&](const Moment& at) { return (at[ball].state & touch) != 0; };
    EXPECT_TRUE(holds(!touches(run.front()) && std::ranges::any_of(run, touches),
                      fmt::format("ball {} should start clear of {}, and touch it later", ball,
                                  touch == TouchesFloor ? "the floor" : "its neighbour")));
  }

  const Vec3 down{0, -1, 0};
  const Vec3 level = random.across(down);
  /// Long, so that swings are slow and steps may be long. Then a step's fall is far more than the
  /// rounding of a position, and a millimetre that is put right in one step gives little speed.
  const double length = random.between(2.4, 3.6);
};
using ContactsLadder = LadderCheck;
using LinksLadder = LadderCheck;

TEST_F(LinksLadder, Pendulum) {
  requireSwing(random.between(0.5, 0.9), 0);
}

TEST_F(LinksLadder, Follow) {
  requireSwing(0, random.between(2, 3.2));
}

TEST_F(ContactsLadder, Drop) {
  Scene scene = bareScene(0.01);
  scene.settings.hasFloor = true;
  const double link = random.between(0.8, 1.2);
  const Vec3 top(0, 1.5, 0);
  const double angle = random.between(0.9, 1.2);
  const Vec3 end = top + link * leaning(down, level, angle);
  place(scene, {.position = top, .mass = 3, .radius = 0.15, .restitution = 0.2, .friction = 0.3});
  place(scene, {.position = end, .restitution = 0.2, .friction = 0.3});
  scene.tieTo(0);
  given("a parent and its child, {} m apart at {} rad from the vertical, fall on the floor",
        show(link), show(angle));
  const std::vector<Moment> run = simulate(scene, 2.5, 0.01);
  // Each sweep leaves under a third of an error, so ten leave only the slop: a millimetre in the
  // link, and one at the floor. To remove both in one step throws a ball up by 2 mm more.
  constexpr double tolerance = 4 * negligible;
  requireSolid(scene, run, tolerance);
  requireLinks(scene, run, tolerance);
  for (const std::size_t ball : {0U, 1U}) {
    requireTouch(run, ball, TouchesFloor);
    EXPECT_TRUE(near(fmt::format("the height of ball {} at the end", ball),
                     run.back()[ball].position.y(), scene.balls[ball].radius, tolerance));
  }

  // Here the link presses the child into the floor, which no impulse undoes. With equal masses a
  // sweep halves the error.
  Scene upright = bareScene(0.01);
  upright.settings.hasFloor = true;
  place(upright, {.position = top});
  place(upright, {.position = top + 0.8 * down});
  upright.tieTo(0);
  given("a parent falls on the floor with its child straight below it");
  const std::vector<Moment> landing = simulate(upright, 0.6, 0.01);
  requireSolid(upright, landing, tolerance);
  requireLinks(upright, landing, tolerance);
}

// They meet at ±α, where sin α = r / L. The bounce reverses the level part of each one's velocity,
// and the link then keeps the part along its circle: the speed is multiplied by ε cos²α − sin²α.
TEST_F(ContactsLadder, Clackers) {
  Scene scene = bareScene(0.002);
  scene.settings.collisions = true;
  scene.settings.sweeps = 2;
  const double restitution = random.between(0.75, 0.95);
  const double mixed = mixedRestitution(restitution);
  const double start = random.between(0.6, 0.9);
  place(scene, {.driven = true});
  for (const double sign : {1, -1}) {
    place(scene,
          {.position = length * leaning(down, level, sign * start), .restitution = restitution});
    scene.tieTo(0);
  }
  given("two children of restitution {} on links of {} m, let go at ±{} rad", show(restitution),
        show(length), show(start));
  const std::vector<Moment> run = simulate(scene, 4.6, 0.01);
  requireSolid(scene, run, std::sqrt(2 * g * length) * scene.staging.dt);
  requireTouch(run, 1, TouchesBall);

  const double meeting = std::asin(0.1 / length);
  const double factor = (1 + mixed) * std::pow(std::cos(meeting), 2) - 1;
  double expected = start;
  int peaks = 0;
  for (std::size_t i = 1; i + 1 < run.size() && peaks < 2; ++i) {
    const double angle = angleOf(run[i], 1);
    if (angle <= angleOf(run[i - 1], 1) || angle < angleOf(run[i + 1], 1)) continue;
    expected = std::acos(std::lerp(std::cos(meeting), std::cos(expected), factor * factor));
    // A link that waits for a millimetre of error shakes its ball by that much in each step. At a
    // bounce, the share 2 sin α of that speed goes into the swing.
    const double shaken = 2 * 0.1 / length * negligible / scene.staging.dt / std::sqrt(g * length);
    const double tolerance =
        swingTolerance(start, scene.staging.dt, run[i].time) + (peaks + 1) * shaken;
    plot("highest angle after a bounce (rad)", run[i].time, angle, expected, tolerance);
    EXPECT_TRUE(near(fmt::format("the highest angle after bounce {}", ++peaks), angle, expected,
                     tolerance));
    EXPECT_TRUE(near("the other child's angle then", angleOf(run[i], 2), -expected, tolerance));
  }
  EXPECT_TRUE(atLeast("the number of bounces", peaks, 2));
}

TEST_F(ContactsLadder, Children) {
  Scene scene = bareScene(0.005);
  scene.settings.collisions = scene.settings.hasFloor = true;
  const Vec3 top(0, 2, 0);
  place(scene, {.position = top, .mass = 4, .restitution = 0.5, .friction = 0.3});
  for (int n = 0; n < 4; ++n) {
    // Neighbours swing towards each other, and meet in the air.
    const Vec3 out = leaning(level, down.cross(level), n * std::numbers::pi / 2);
    const Vec3 velocity = (n % 2 == 0 ? 1 : -1) * random.between(1.8, 2.2) * down.cross(out);
    place(scene, {top + 0.5 * leaning(down, out, random.between(1, 1.1)), velocity,
                  Quat::Identity(), random.between(0.8, 1.2), 0.12, 0.5, 0.3});
    scene.tieTo(0);
  }
  given("a parent with four children, which meet in the air and then fall on the floor");
  double mass = 0;
  double energy = 0;
  Vec3 momentum = Vec3::Zero();
  for (const Ball& ball : scene.balls) {
    mass += ball.mass;
    energy += ball.mass * (ball.velocity.squaredNorm() / 2 + g * ball.position.y());
    momentum += ball.mass * ball.velocity;
  }
  const std::vector<Moment> run = simulate(scene, 2.5, 0.01);
  const double speed = std::sqrt(2 * energy / mass);
  // A sweep leaves at most the parent's share of the mass, 5/6, of a step's travel, so ten leave
  // under a quarter. A link and a contact may each add their slop.
  const double dt = scene.staging.dt;
  const double tolerance = speed * dt / 4 + 2 * negligible;
  requireSolid(scene, run, tolerance);
  requireLinks(scene, run, tolerance);
  for (std::size_t child = 1; child <= 4; ++child) requireTouch(run, child, TouchesBall);
  for (const Moment& at : run) {
    double now = 0;
    Vec3 total = Vec3::Zero();
    for (const Motion& each : at.motions) {
      now +=
          scene.balls[each.index].mass * (each.velocity.squaredNorm() / 2 + g * each.position.y());
      total += scene.balls[each.index].mass * each.velocity;
    }
    plot("energy (J)", at.time, now, energy);
    // A velocity is the mean over a step, so the energy is uncertain by a step's fall.
    EXPECT_TRUE(atMost("the energy gained (J)", now - energy, mass * g * speed * dt));
    // None can reach the floor so soon, and until then only gravity changes the momentum. Each step
    // rounds the velocities as it does the positions, over Δt, and those errors add up at random.
    if (at.time < 0.4) {
      EXPECT_TRUE(near("the momentum in the air", total, momentum + mass * g * at.time * down,
                       mass * roundingOf(top.y()) / dt * std::sqrt(0.4 / dt)));
    }
  }
}

}  // namespace
}  // namespace tumble::ragdoll
