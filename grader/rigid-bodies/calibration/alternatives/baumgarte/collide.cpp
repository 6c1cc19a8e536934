// Solves all contacts together, with accumulated impulses and a Baumgarte term.
#include <algorithm>

#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {
namespace {

struct Row {
  Contact contact;
  double wantedSpeed;
  double push = 0;
  Vec3 drag = Vec3::Zero();
};

double giveOf(const RigidBody& body, const Vec3& point, const Vec3& direction) {
  const Vec3 lever = (point - body.position).cross(direction);
  return body.inverseMass() + lever.dot(worldInverseInertia(body) * lever);
}

void solveRow(RigidBody& a, RigidBody& b, Row& row) {
  const Vec3& p = row.contact.point;
  const Vec3& n = row.contact.normal;
  const auto exchange = [&](const Vec3& impulse) {
    applyImpulse(a, impulse, p);
    applyImpulse(b, -impulse, p);
  };
  Vec3 u = pointVelocity(a, p) - pointVelocity(b, p);
  const double push =
      std::max(0.0, row.push + (row.wantedSpeed - u.dot(n)) / (giveOf(a, p, n) + giveOf(b, p, n)));
  exchange((push - row.push) * n);
  row.push = push;

  u = pointVelocity(a, p) - pointVelocity(b, p);
  const Vec3 slip = u - u.dot(n) * n;
  Vec3 drag = row.drag;
  if (slip.norm() > 1e-12)
    drag -= slip / (giveOf(a, p, slip.normalized()) + giveOf(b, p, slip.normalized()));
  const double limit = std::max(a.friction, b.friction) * push;
  if (drag.norm() > limit) drag *= limit / drag.norm();
  exchange(drag - row.drag);
  row.drag = drag;
}

}  // namespace

void collide(World& world, double dt) {
  std::vector<Row> rows;
  for (const Contact& contact : world.findContacts()) {
    const RigidBody& a = world.bodies[contact.a];
    const RigidBody& b = world.bodies[contact.b];
    const double closing =
        (pointVelocity(b, contact.point) - pointVelocity(a, contact.point)).dot(contact.normal);
    const double bounce = closing > 1 ? std::min(a.restitution, b.restitution) * closing : 0;
    rows.push_back({contact, std::max(bounce, 0.2 * std::max(contact.depth - 1e-3, 0.0) / dt)});
  }
  for (int sweep = 0; sweep < 10; ++sweep) {
    for (Row& row : rows) solveRow(world.bodies[row.contact.a], world.bodies[row.contact.b], row);
  }
}

}  // namespace tumble::rigid
