#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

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
    RigidBody& body = bodies[motion.index];
    body.position = motion.position;
    body.rotation = motion.rotation;
    body.velocity = motion.velocity;
    body.angularVelocity = motion.angularVelocity;
  }
  return bodies;
}

Bodies RigidCheck::simulate(const Scene& scene, double duration, double interval,
                            const std::function<void(double, const Bodies&)>& watch) {
  solution.load(scene);
  const std::size_t steps = scene.stepAt(duration);
  const std::size_t stride = std::max<std::size_t>(1, scene.stepAt(std::min(interval, duration)));
  // The first step is taken alone: stubs show in it, and then the rest need not be run.
  Bodies bodies = bodiesAfter(scene, solution.advance(1));
  for (std::size_t done = 1; done < steps;) {
    const std::size_t next = std::min(steps, (done / stride + 1) * stride);
    bodies = bodiesAfter(scene, solution.advance(next - done));
    done = next;
    if (watch) watch(static_cast<double>(done) * scene.staging.dt, bodies);
  }
  return bodies;
}

}  // namespace tumble::rigid
