#include "grader/rigid-bodies/checks/impact.hpp"

namespace tumble::rigid {

void Impact::setRelativeVelocity(const Vec3& velocity) {
  const Vec3 change = velocity - relativeVelocity();
  if (pair.a.fixed) {
    pair.b.velocity -= change;
  } else {
    pair.a.velocity += change;
  }
}

Impact Impact::swapped() const {
  return {{pair.b, pair.a}, {contact.point, -contact.normal, contact.depth}};
}

Impact ImpactCheck::drawSpheres() {
  Pair pair{moving(drawSphere()), moving(drawSphere())};
  const double light = random.between(0.4, 0.7);
  const double heavy = random.between(2.4, 3.8);
  const bool aIsLight = random.below(2) == 0;
  for (RigidBody* body : {&pair.a, &pair.b}) {
    body->mass = (body == &pair.a) == aIsLight ? light : heavy;
    body->inertia = body->mass * trueMoment(body->shape);
  }
  const Vec3 normal = random.direction();
  const Vec3 point = pair.b.position + pair.b.shape.radius() * normal;
  pair.a.position = point + (pair.a.shape.radius() - hairline) * normal;

  Impact impact{pair, {point, normal, hairline}};
  impact.setRestitution(random.between(0.55, 0.85));
  const double speed = random.between(2, 4);
  impact.setRelativeVelocity(random.across(normal) - speed * normal);
  return impact;
}

Impact ImpactCheck::drawSphereOnPlane() {
  Impact impact = drawSpheres();
  const Vec3 velocity = impact.relativeVelocity();
  impact.pair.b = planeBody({impact.contact.point, impact.contact.normal});
  impact.setRestitution(impact.pair.a.restitution);
  impact.setRelativeVelocity(velocity);
  return impact;
}

Impact ImpactCheck::resolve(const Impact& impact) {
  given("{}\nresolveContact at {} with normal {}", describe(impact.pair),
        show(impact.contact.point), show(impact.contact.normal));
  return probe(impact);
}

Impact ImpactCheck::probe(const Impact& impact) {
  const Pair resolved = solution.resolveContact(impact.pair, impact.contact);
  Impact after = impact;
  after.pair.a.velocity = resolved.a.velocity;
  after.pair.a.angularVelocity = resolved.a.angularVelocity;
  after.pair.b.velocity = resolved.b.velocity;
  after.pair.b.angularVelocity = resolved.b.angularVelocity;
  return after;
}

Vec3 impulseOnA(const Impact& before, const Impact& after) {
  return before.pair.a.mass * (after.pair.a.velocity - before.pair.a.velocity);
}

Vec3 impulseOnB(const Impact& before, const Impact& after) {
  return impulseOnA(before.swapped(), after.swapped());
}

}  // namespace tumble::rigid
