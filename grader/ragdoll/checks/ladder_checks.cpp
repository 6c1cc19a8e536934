// The ladder: seven scenes, each of which asks one thing more than the last.
#include <algorithm>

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
 public:
  using RagdollCheck::RagdollCheck;

 protected:
  /// Putting a ball back on its circle is a step of implicit Euler, which damps a swing at the rate
  /// (g / L + ω²) Δt / 2 at most, where ω is its fastest. The period changes with the amplitude,
  /// which can double the error. The start and each bounce may be a step early, which is ω Δt.
  double swingTolerance(double amplitude, double dt, double duration) const {
    const double fastest = std::sqrt(2 * g / length * (1 - std::cos(amplitude)));
    return amplitude * (g / length + fastest * fastest) * dt * duration + 2 * fastest * dt;
  }

  double angleOf(const Moment& at, std::size_t child) const {
    const Vec3 offset = at[child].position - at[0].position;
    return std::atan2(offset.dot(level), -offset.y());
  }

  /// A child is let go at `angle` from a parent that moves at `speed`. As seen from that parent, it
  /// is a pendulum that starts with the opposite speed.
  void requireSwing(double angle, double speed) {
    Scene scene = bareScene(0.0005);
    scene.settings.sweeps = 1;
    const Vec3 pivot = random.vector(0.5, 1);
    place(scene, {.position = pivot, .velocity = speed * level, .driven = true});
    place(scene, {.position = pivot + length * leaning(down, level, angle), .mass = 2.5});
    scene.tieTo(0);
    given("a child let go at {} rad on a link of {} m, from a parent that moves at {} m/s",
          show(angle), show(length), show(speed));
    const double dt = scene.staging.dt;
    const auto exact = [dt, angles = exactSwing(g / length, angle, -speed / length, dt,
                                                scene.stepAt(3))](double t) {
      return angles[std::min(angles.size() - 1, static_cast<std::size_t>(std::lround(t / dt)))];
    };
    const std::vector<Moment> run = simulate(scene, 3, 0.03);
    ghost([=, level = level, length = length, down = down](double t) {
      return ghostBall(pivot + t * speed * level + length * leaning(down, level, exact(t)), 0.1);
    });
    requireLinks(scene, run, 1e-6 * length);
    const double amplitude = std::acos(std::cos(angle) - speed * speed / (2 * g * length));
    REQUIRE(throughout(
        run, "angle (rad)", [&](const Moment& at) { return angleOf(at, 1); }, exact,
        swingTolerance(amplitude, dt, 3)));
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
    REQUIRE(steady(run, "deepest overlap (m)", deepest, 0, tolerance));
  }

  void requireTouch(const std::vector<Moment>& run, std::size_t ball, Touch touch) {
    const auto touches = [&](const Moment& at) { return (at[ball].state & touch) != 0; };
    REQUIRE(holds(!touches(run.front()) && std::ranges::any_of(run, touches),
                  fmt::format("ball {} should start clear of {}, and touch it later", ball,
                              touch == TouchesFloor ? "the floor" : "its neighbour")));
  }

  const Vec3 down{0, -1, 0};
  const Vec3 level = random.across(down);
  const double length = random.between(0.8, 1.2);
};

TUMBLE_CHECK(LadderCheck, "links.ladder.pendulum", true) {
  requireSwing(random.between(0.5, 0.9), 0);
}

TUMBLE_CHECK(LadderCheck, "links.ladder.follow", true) {
  requireSwing(0, random.between(1.2, 2));
}

TUMBLE_CHECK(LadderCheck, "contacts.ladder.drop", true) {
  Scene scene = bareScene(0.001);
  scene.settings.hasFloor = true;
  const Vec3 top(0, 1.5, 0);
  const double angle = random.between(0.9, 1.2);
  place(scene, {.position = top, .mass = 3, .radius = 0.15, .restitution = 0.2, .friction = 0.3});
  place(scene, {.position = top + length * leaning(down, level, angle),
                .restitution = 0.2,
                .friction = 0.3});
  scene.tieTo(0);
  given("a parent and its child, {} m apart at {} rad from the vertical, fall on the floor",
        show(length), show(angle));
  const std::vector<Moment> run = simulate(scene, 2.5, 0.01);
  // Nothing is wrong by more than a step's travel, at the speed of a fall from the top. The first
  // sweep alone removes most of that.
  const double stride = std::sqrt(2 * g * top.y()) * scene.staging.dt;
  requireSolid(scene, run, stride);
  requireLinks(scene, run, stride);
  for (const std::size_t ball : {0U, 1U}) {
    requireTouch(run, ball, TouchesFloor);
    REQUIRE(near(fmt::format("the height of ball {} at the end", ball),
                 run.back()[ball].position.y(), scene.balls[ball].radius, stride));
  }
}

// They meet at ±α, where sin α = r / L. The bounce reverses the level part of each one's velocity,
// and the link then keeps the part along its circle: the speed is multiplied by ε cos²α − sin²α.
TUMBLE_CHECK(LadderCheck, "contacts.ladder.clackers", true) {
  Scene scene = bareScene(0.0005);
  scene.settings.collisions = true;
  scene.settings.sweeps = 2;
  const double restitution = random.between(0.75, 0.95);
  const double start = random.between(0.6, 0.9);
  place(scene, {.driven = true});
  for (const double sign : {1, -1}) {
    place(scene,
          {.position = length * leaning(down, level, sign * start), .restitution = restitution});
    scene.tieTo(0);
  }
  given("two children of restitution {} on links of {} m, let go at ±{} rad", show(restitution),
        show(length), show(start));
  const std::vector<Moment> run = simulate(scene, 2.6, 0.005);
  requireSolid(scene, run, std::sqrt(2 * g * length) * scene.staging.dt);
  requireTouch(run, 1, TouchesBall);

  const double meeting = std::asin(0.1 / length);
  const double factor = (1 + restitution) * std::pow(std::cos(meeting), 2) - 1;
  double expected = start;
  int peaks = 0;
  for (std::size_t i = 1; i + 1 < run.size() && peaks < 2; ++i) {
    const double angle = angleOf(run[i], 1);
    if (angle <= angleOf(run[i - 1], 1) || angle < angleOf(run[i + 1], 1)) continue;
    expected = std::acos(std::lerp(std::cos(meeting), std::cos(expected), factor * factor));
    const double tolerance = swingTolerance(start, scene.staging.dt, run[i].time);
    plot("highest angle after a bounce (rad)", run[i].time, angle, expected, tolerance);
    REQUIRE(near(fmt::format("the highest angle after bounce {}", ++peaks), angle, expected,
                 tolerance));
    REQUIRE(near("the other child's angle then", angleOf(run[i], 2), -expected, tolerance));
  }
  REQUIRE(atLeast("the number of bounces", peaks, 2));
}

TUMBLE_CHECK(LadderCheck, "contacts.ladder.children", true) {
  Scene scene = bareScene(0.001);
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
  requireSolid(scene, run, speed * scene.staging.dt);
  requireLinks(scene, run, speed * scene.staging.dt);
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
    REQUIRE(atMost("the energy gained (J)", now - energy, mass * g * speed * scene.staging.dt));
    // None can reach the floor so soon, and until then only gravity changes the momentum.
    if (at.time < 0.4) {
      REQUIRE(near("the momentum in the air", total, momentum + mass * g * at.time * down,
                   1e-4 * mass * speed));
    }
  }
}

// The cone leans so far that straight down is outside it. The child comes to rest on its lowest
// edge.
TUMBLE_CHECK(LadderCheck, "joints.ladder.limit", true) {
  Scene scene = bareScene(0.001);
  scene.settings.joints = true;
  scene.settings.sweeps = 2;
  const double limit = random.between(0.3, 0.6);
  const double lean = random.between(0.9, 1.3);
  const Vec3 axis = leaning(down, level, lean);
  place(scene, {.rotation = random.rotation(), .driven = true});
  place(scene, {.position = length * axis,
                .velocity = 4 * leaning(down, level, lean + std::numbers::pi / 2)});
  scene.tieTo(0).limit = limit;
  given("a child thrown upwards in a cone of {} rad, whose axis is {} rad from straight down",
        show(limit), show(lean));
  const std::vector<Moment> run = simulate(scene, 1.5, 0.01);
  ghost([rest = Vec3(length * leaning(down, level, lean - limit))](double) {
    return ghostBall(rest, 0.1);
  });
  // With a driven parent one correction is exact, so this allows only for single precision.
  constexpr double tolerance = 1e-5;
  const auto excess = [&](const Moment& at) {
    return std::max(0.0, angleBetween(at[1].position, axis) - limit);
  };
  REQUIRE(steady(run, "angle beyond the limit (rad)", excess, 0, tolerance));
  requireLinks(scene, run, tolerance);
  REQUIRE(near("its angle from straight down at the end", angleOf(run.back(), 1), lean - limit,
               tolerance));
}

TUMBLE_CHECK(LadderCheck, "joints.ladder.orientation", true) {
  Scene scene = bareScene(0.002);
  scene.settings.joints = true;
  place(scene, {.rotation = random.rotation(), .driven = true});
  scene.spins[0] = random.between(1, 2) * down;
  for (std::size_t parent = 0; parent < 2; ++parent) {
    const Vec3 offset = 0.6 * leaning(down, random.across(down), random.between(0.3, 0.6));
    place(scene,
          {.position = scene.balls[parent].position + offset, .rotation = scene.balls[0].rotation});
    scene.tieTo(parent);
  }
  given("a child and a grandchild swing under a parent that spins");
  const std::vector<Moment> run = simulate(scene, 2, 0.02);
  for (const Joint& joint : scene.joints) {
    const auto aim = [&](const Moment& at) {
      return angleBetween(at[joint.child].rotation * joint.rest,
                          at[joint.child].position - at[joint.parent].position);
    };
    const auto twist = [&](const Moment& at) {
      return 2 * (at[joint.parent].rotation.conjugate() * at[joint.child].rotation)
                     .vec()
                     .dot(joint.rest);
    };
    // Both are exactly zero. The handout lets shortestTurn take vectors for equal if a · b >
    // 0.9999, which is up to 0.0142 rad. The twist is allowed only the rounding of single
    // precision.
    REQUIRE(steady(run, fmt::format("angle of ball {} from its link (rad)", joint.child), aim, 0,
                   0.015));
    REQUIRE(steady(run, fmt::format("twist of ball {} against its parent (rad)", joint.child),
                   twist, 0, 1e-5));
  }
}

}  // namespace
}  // namespace tumble::ragdoll
