#include "grader/rigid-bodies/checks/impact.hpp"

namespace tumble::rigid {

void Impact::setRelativeVelocity(const Vec3& velocity) {
  pair.a.velocity += velocity - relativeVelocity();
}

Impact Impact::scaled(double approach, double slipping) const {
  Impact other = *this;
  other.setRelativeVelocity(approach * normalSpeed() * contact.normal + slipping * slip());
  return other;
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

Impact ImpactCheck::drawSphereOn(Wall wall) {
  Impact impact = drawSpheres();
  const Vec3 velocity = impact.relativeVelocity();
  if (wall == Wall::Plane) impact.pair.b = planeBody({impact.contact.point, impact.contact.normal});
  impact.pair.b.fixed = true;
  impact.pair.b.velocity = impact.pair.b.angularVelocity = Vec3::Zero();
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
  const auto ignored = [&](const Impact& after) {
    return (after.relativeVelocity() - impact.relativeVelocity()).norm() < negligible;
  };
  Impact after = resolvedAt(impact, depth_);
  if (depth_ != hairline || impact.normalSpeed() > 0 || !ignored(after)) return after;
  if (adoptReversedNormals()) after = resolvedAt(impact, depth_);
  if (!ignored(after)) return after;
  Impact deeper = resolvedAt(impact, negligible + hairline);
  if (!ignored(deeper)) depth_ = negligible + hairline;
  return deeper;
}

double ImpactCheck::speedTolerance(const Impact& impact) const {
  return typedConstant * std::abs(impact.normalSpeed()) + negligible + 60 * depth_;
}

double ImpactCheck::partingSpeedFor(const Impact& before, const Impact& after) const {
  std::vector<double> speeds = combinationsOf(before.pair.a.restitution);
  for (double& speed : speeds) speed *= -before.normalSpeed();
  return acceptedAmong(after.normalSpeed(), speeds, speedTolerance(before));
}

bool ImpactCheck::bouncedRightly(const Impact& before, const Impact& after) const {
  return std::abs(after.normalSpeed() - partingSpeedFor(before, after)) <= speedTolerance(before);
}

Impact ImpactCheck::resolvedAt(const Impact& impact, double depth) {
  const Pair moved = resolved(impact.pair, {impact.contact.point, impact.contact.normal, depth});
  Impact after = impact;
  after.pair.a.velocity = moved.a.velocity;
  after.pair.a.angularVelocity = moved.a.angularVelocity;
  after.pair.b.velocity = moved.b.velocity;
  after.pair.b.angularVelocity = moved.b.angularVelocity;
  return after;
}

Vec3 impulseOnA(const Impact& before, const Impact& after) {
  return before.pair.a.mass * (after.pair.a.velocity - before.pair.a.velocity);
}

Vec3 impulseOnB(const Impact& before, const Impact& after) {
  return impulseOnA(before.swapped(), after.swapped());
}

}  // namespace tumble::rigid
