#include "grader/rigid-bodies/checks/fixture.hpp"

#include "base/input/outline_table.hpp"
#include "grader/rigid-bodies/checks/audit.hpp"

namespace tumble::rigid {
namespace {

Bodies movedBodies(const Scene& scene, const std::vector<Motion>& motions) {
  Bodies bodies;
  for (const SceneBody& entry : scene.bodies) bodies.push_back(entry.body);
  for (const Motion& motion : motions) bodies[motion.index] = movedTo(bodies[motion.index], motion);
  return bodies;
}

}  // namespace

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

Vec3 RigidCheck::drawHalfSizes() {
  std::vector<double> sizes{random.between(0.12, 0.17), random.between(0.24, 0.3),
                            random.between(0.4, 0.5)};
  random.shuffle(sizes);
  return Vec3(sizes.data());
}

double RigidCheck::drawMass() {
  return random.below(2) == 0 ? random.between(0.3, 0.45) : random.between(2.4, 3.8);
}

RigidBody RigidCheck::drawBody(const Shape& shape, const std::string& name) {
  RigidBody body = solidBody(shape, drawMass(), name);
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

void RigidCheck::load(Scene scene) {
  scene.listCast();
  solution.load(scene);
}

Bodies RigidCheck::bodiesAfter(const Scene& scene, std::size_t steps) {
  return movedBodies(scene, withoutStubs(solution.advance(steps)).motions);
}

Bodies RigidCheck::collided(const Scene& scene) {
  auditedBy(auditOf(scene, 1));
  load(scene);
  solution.collide(scene.staging.dt);
  return bodiesAfter(scene);
}

Contacts RigidCheck::contactsOf(const Pair& pair) {
  const auto [a, b] = numbered(pair);
  const bool firstIsBox = a.shape.kind() == Shape::Kind::Box;
  if (b.shape.kind() == Shape::Kind::Plane) {
    const Plane plane{b.position, b.rotation * upwards};
    return firstIsBox ? solution.boxPlane(a, plane) : solution.spherePlane(a, plane);
  }
  if (b.shape.kind() == Shape::Kind::Box) return solution.boxBox(a, b);
  return firstIsBox ? solution.boxSphere(a, b) : solution.sphereSphere(a, b);
}

Pair RigidCheck::resolved(const Pair& pair, const Contact& contact) {
  Pair after = numbered(pair);
  solution.resolveContact(after.a, after.b,
                          inOwnForm({{contact.point, contact.normal, contact.depth, 1, 2}})[0]);
  return after;
}

Contacts RigidCheck::inOwnForm(Contacts contacts) const {
  for (Contact& contact : contacts) contact.normal *= normalsReversed_ == true ? -1 : 1;
  return contacts;
}

Bodies RigidCheck::simulate(Scene scene, double duration, double interval,
                            const std::function<void(double, const Bodies&)>& watch) {
  scene.listCast();
  auditedBy(auditOf(scene, scene.stepAt(duration)));
  const auto run = SceneCheckOf::simulate(scene, duration, interval, [&](const Moment& at) {
    const bool isFirstStep = at.time == scene.staging.dt;
    if (watch && !isFirstStep) watch(at.time, movedBodies(scene, at.motions));
    if (!expected_ || !isFirstStep) return;
    ghost([motion = expected_](double time) {
      std::vector<Figure> figures;
      for (const RigidBody& body : motion(time)) figures.push_back(figureOf(body, {}));
      return figures;
    });
  });
  return movedBodies(scene, run.back().motions);
}

bool RigidCheck::adoptReversedNormals() {
  if (!normalsReversed_) normalsReversed_ = probeReversedNormals();
  return *normalsReversed_;
}

void RigidCheck::loadForContacts(const Scene& scene) {
  // The probe shares the scene's process, which saves starting one, unless it ends that process.
  load(scene);
  adoptReversedNormals();
  if (std::exchange(probeFailed_, false)) load(scene);
}

bool RigidCheck::probeReversedNormals() {
  const RigidBody lower = solidBody(Shape::sphere(0.3), 1);
  RigidBody upper = ballAt({0, 0.55, 0}, 0.3, 1);
  upper.velocity.y() = -2;
  const auto pointsDown = [](const Contacts& contacts) {
    return !contacts.empty() && contacts[0].normal.y() < 0;
  };
  try {
    const Contacts contacts = contactsOf({upper, lower});
    const Pair onFloor{movedBy(lower, Quat::Identity(), 0.25 * upwards), floorBody()};
    if (!pointsDown(contacts) || !pointsDown(contactsOf(onFloor))) return false;
    const auto pushes = [&](const Contact& contact) {
      const Pair after = resolved({upper, lower}, contact);
      return after.a.velocity.y() - after.b.velocity.y() > -1;
    };
    return pushes(contacts[0]) && !pushes({contacts[0].point, upwards, contacts[0].depth});
  } catch (const SolutionFault&) {
    probeFailed_ = true;
    return false;
  }
}

}  // namespace tumble::rigid
