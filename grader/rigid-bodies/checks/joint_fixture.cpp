#include "grader/rigid-bodies/checks/joint_fixture.hpp"

namespace tumble::rigid {

std::pair<Pair, Joint> JointCheck::drawJoint(const Vec3& gap) {
  Pair pair = numbered({drawBox(), drawBox()});
  const Joint joint{1, 2, random.vector(0.1, 0.5), random.vector(0.1, 0.5)};
  pair.a.position += gap - gapOf(pair, joint);
  given("{}\njoint with anchorA = {} and anchorB = {}", describe(pair), show(joint.anchorA),
        show(joint.anchorB));
  return {pair, joint};
}

RigidBody JointCheck::drawLink() {
  const Shape shape = Shape::box(
      Vec3{random.between(0.1, 0.12), random.between(0.3, 0.4), random.between(0.14, 0.17)});
  return solidBody(shape, random.between(1.2, 3), "link");
}

void JointCheck::join(Scene& scene, BodyId a, BodyId b, const Vec3& point) {
  const auto anchorIn = [&](BodyId id) -> Vec3 {
    const RigidBody body = id == 0 ? RigidBody() : scene.bodies[id - 1].body;
    return body.rotation.inverse() * (point - body.position);
  };
  scene.joints.push_back({a, b, anchorIn(a), anchorIn(b)});
}

Vec3 JointCheck::hang(Scene& scene, RigidBody link, BodyId from, const Vec3& top) {
  const Vec3 half = link.rotation * Vec3(link.shape.halfSizes().y() * upwards);
  link.position = top - half;
  scene.bodies.push_back({link, true});
  // Every other joint names its bodies the other way round.
  const BodyId id = scene.bodies.size();
  id % 2 == 1 ? join(scene, id, from, top) : join(scene, from, id, top);
  return top - 2 * half;
}

double JointCheck::widestGap(const Scene& scene, const Bodies& bodies) {
  const auto withId = [&](BodyId id) { return id == 0 ? RigidBody() : bodies[id - 1]; };
  double widest = 0;
  for (const Joint& joint : scene.joints) {
    widest = std::max(widest, gapOf({withId(joint.a), withId(joint.b)}, joint).norm());
  }
  return widest;
}

Bodies JointCheck::simulateJoined(const Scene& scene, double duration, double interval,
                                  const std::function<void(double, const Bodies&)>& watch) {
  given("{}", listOf(scene));
  return simulate(scene, duration, interval, [&](double time, const Bodies& now) {
    plot("widest gap of a joint (m)", time, widestGap(scene, now), 0, allowedGap);
    if (watch) watch(time, now);
    EXPECT_TRUE(atMost(fmt::format("widest gap of a joint at {:.2f} s", time),
                       widestGap(scene, now), allowedGap));
  });
}

}  // namespace tumble::rigid
