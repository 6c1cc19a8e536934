#include "grader/rigid-bodies/checks/fixture.hpp"

#include <utility>

#include "base/input/outline_table.hpp"
#include "grader/rigid-bodies/playback.hpp"

namespace tumble::rigid {
namespace {

/// A check's scene with a camera and colours. It runs on a little, to show what follows a failure
/// at the very end.
Scene fitToWatch(Scene scene, double duration) {
  scene.staging.duration = std::max(1.25 * duration, 10 * scene.staging.dt);
  // The camera takes in the bodies' flight as well as their start.
  Eigen::AlignedBox3d subject = scene.subject();
  std::size_t count = 0;
  for (SceneBody& entry : scene.bodies) {
    if (entry.body.fixed) continue;
    if (entry.start == 0) {
      subject.extend(entry.body.position + std::min(duration, 1.0) * entry.body.velocity);
    }
    entry.colour = paletteColour(count++);
  }
  scene.staging.camera = readStaging(TomlTable::parse("", ""), subject).camera;
  return scene;
}

}  // namespace

Vec3 RigidCheck::drawHalfSizes() {
  std::vector<double> sizes{random.between(0.12, 0.17), random.between(0.24, 0.3),
                            random.between(0.4, 0.5)};
  random.shuffle(sizes);
  return Vec3(sizes.data());
}

double RigidCheck::drawMass() {
  return random.below(2) == 0 ? random.between(0.3, 0.45) : random.between(2.4, 3.8);
}

RigidBody RigidCheck::drawBox() {
  const Shape shape = Shape::box(drawHalfSizes());
  RigidBody body = solidBody(shape, drawMass(), "box");
  body.position = random.vector(0.5, 3);
  body.rotation = random.rotation();
  return body;
}

RigidBody RigidCheck::drawSphere() {
  const Shape shape = Shape::sphere(random.between(0.2, 0.45));
  RigidBody body = solidBody(shape, drawMass(), "ball");
  body.position = random.vector(0.5, 3);
  body.rotation = random.rotation();
  return body;
}

RigidBody RigidCheck::moving(RigidBody body) {
  body.velocity = random.vector(0.5, 2);
  body.angularVelocity = random.vector(0.8, 2.5);
  return body;
}

RigidBody RigidCheck::heavy(RigidBody body) {
  body.mass = random.between(200, 300);
  body.inertia = body.mass * trueMoment(body.shape);
  return body;
}

Scene RigidCheck::sceneOf(const Bodies& bodies, double dt, Extensions uses, const Vec3& gravity) {
  Scene scene;
  scene.uses = uses;
  scene.gravity = gravity;
  scene.staging.dt = dt;
  for (const RigidBody& body : bodies) scene.bodies.push_back({body, true});
  return scene;
}

RigidBody RigidCheck::floorBody() {
  return planeBody({Vec3::Zero(), upwards});
}

RigidBody RigidCheck::floorLike(const RigidBody& body) {
  RigidBody floor = floorBody();
  floor.restitution = body.restitution;
  floor.friction = body.friction;
  return floor;
}

std::string RigidCheck::listOf(const Scene& scene) {
  std::string text =
      fmt::format("dt = {}, gravity {}", show(scene.staging.dt), show(scene.gravity));
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    text += fmt::format("\nbody {}: {}", i + 1, describe(scene.bodies[i].body));
  }
  for (const Joint& joint : scene.joints) {
    text += fmt::format("\njoint: {} of body {} to {} of body {}", show(joint.anchorA), joint.a,
                        show(joint.anchorB), joint.b);
  }
  return text;
}

Bodies RigidCheck::bodiesAfter(const Scene& scene, const Snapshot& snapshot) {
  if (!snapshot.skippedTasks.empty()) {
    throw SolutionFault(SolutionFault::Kind::Stub, "not attempted", snapshot.skippedTasks);
  }
  Bodies bodies;
  for (const SceneBody& entry : scene.bodies) bodies.push_back(entry.body);
  for (const Motion& motion : snapshot.motions) {
    bodies[motion.index] = movedTo(bodies[motion.index], motion);
  }
  return bodies;
}

Bodies RigidCheck::simulate(const Scene& scene, double duration, double interval,
                            const std::function<void(double, const Bodies&)>& watch) {
  staged([scene, duration] { return playbackOf(fitToWatch(scene, duration)); });
  if (expected_) {
    ghost([motion = expected_](double time) {
      std::vector<Figure> figures;
      for (const RigidBody& body : motion(time)) figures.push_back(figureOf(body, {}));
      return figures;
    });
  }
  solution.load(scene);
  const std::size_t steps = scene.stepAt(duration);
  const std::size_t stride = std::max<std::size_t>(1, scene.stepAt(std::min(interval, duration)));
  // The first step is taken alone: stubs show in it, and then the rest need not be run.
  reached(scene.staging.dt);
  Bodies bodies = bodiesAfter(scene, solution.advance(1));
  holdingFailure([&] {
    for (std::size_t done = 1; done < steps;) {
      const std::size_t next = std::min(steps, (done / stride + 1) * stride);
      const double time = static_cast<double>(next) * scene.staging.dt;
      reached(time);
      bodies = bodiesAfter(scene, solution.advance(next - done));
      done = next;
      if (watch) watch(time, bodies);
    }
  });
  return bodies;
}

bool RigidCheck::adoptReversedNormals() {
  if (!normalsReversed_) normalsReversed_ = probeReversedNormals();
  if (*normalsReversed_) solution.reverseNormals();
  return *normalsReversed_;
}

void RigidCheck::loadForContacts(const Scene& scene) {
  // The probe shares the scene's process, which saves starting one, unless it ends that process.
  solution.load(scene);
  adoptReversedNormals();
  if (std::exchange(probeFailed_, false)) solution.load(scene);
}

bool RigidCheck::probeReversedNormals() {
  const RigidBody lower = solidBody(Shape::sphere(0.3), 1);
  RigidBody upper = lower;
  upper.position.y() = 0.55;
  upper.velocity.y() = -2;
  const auto pointsDown = [](const Contacts& contacts) {
    return !contacts.empty() && contacts[0].normal.y() < 0;
  };
  try {
    const Contacts contacts = solution.contacts({upper, lower});
    const Pair onFloor{movedBy(lower, Quat::Identity(), 0.25 * upwards), floorBody()};
    if (!pointsDown(contacts) || !pointsDown(solution.contacts(onFloor))) return false;
    const auto pushes = [&](const Contact& contact) {
      const Pair after = solution.resolveContact({upper, lower}, contact);
      return after.a.velocity.y() - after.b.velocity.y() > -1;
    };
    return pushes(contacts[0]) && !pushes({contacts[0].point, upwards, contacts[0].depth});
  } catch (const SolutionFault&) {
    probeFailed_ = true;
    return false;
  }
}

void RigidCheck::expecting(const std::function<Bodies(double time)>& motion) {
  expected_ = motion;
}

}  // namespace tumble::rigid
