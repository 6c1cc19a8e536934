// Contacts, collisions and stacks, in float.
#include <algorithm>

#include "floats.hpp"

namespace tumble::rigid {
namespace {

void addIfBehind(const Vec3f& point, const Plane& plane, std::vector<Contact>& contacts) {
  const float depth = narrow(plane.normal).dot(narrow(plane.point) - point);
  if (depth >= 0) contacts.push_back({widen(point), widen(narrow(plane.normal)), depth});
}

// The point's contact with the box, with the box's outward normal times `sign`.
Contact againstBox(const RigidBody& box, const Vec3& point, float sign) {
  const SurfaceDistance surface = box.shape.collisionTest(bodyFromWorld(box, point));
  const Vec3f outward = narrow(box.rotation) * narrow(surface.normal);
  return {point, widen(sign * outward), -narrow(surface.distance)};
}

float giveAlong(const RigidBody& body, const Vec3& point, const Vec3f& direction) {
  const Vec3f lever = armTo(body, point).cross(direction);
  return narrow(body.inverseMass()) + lever.dot(narrow(worldInverseInertia(body)) * lever);
}

}  // namespace

std::vector<Contact> sphereSphere(const RigidBody& a, const RigidBody& b) {
  const Vec3f offset = armTo(b, a.position);
  const float depth = narrow(a.shape.radius()) + narrow(b.shape.radius()) - offset.norm();
  if (depth < 0) return {};
  const Vec3f normal = offset.normalized();
  const Vec3f point = narrow(b.position) + (narrow(b.shape.radius()) - depth / 2) * normal;
  return {{widen(point), widen(normal), depth}};
}

std::vector<Contact> spherePlane(const RigidBody& sphere, const Plane& plane) {
  std::vector<Contact> contacts;
  addIfBehind(narrow(sphere.position) - narrow(sphere.shape.radius()) * narrow(plane.normal), plane,
              contacts);
  return contacts;
}

std::vector<Contact> boxPlane(const RigidBody& box, const Plane& plane) {
  std::vector<Contact> contacts;
  for (const Vec3& corner : box.shape.corners())
    addIfBehind(narrow(worldFromBody(box, corner)), plane, contacts);
  return contacts;
}

std::vector<Contact> boxSphere(const RigidBody& box, const RigidBody& sphere) {
  const Contact centre = againstBox(box, sphere.position, -1);
  const float radius = narrow(sphere.shape.radius());
  const float depth = narrow(centre.depth) + radius;
  if (depth < 0) return {};
  return {{widen(narrow(sphere.position) + radius * narrow(centre.normal)), centre.normal, depth}};
}

std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b) {
  std::vector<Contact> contacts;
  for (const Vec3& sample : a.shape.collisionSamples())
    contacts.push_back(againstBox(b, worldFromBody(a, sample), 1));
  for (const Vec3& sample : b.shape.collisionSamples())
    contacts.push_back(againstBox(a, worldFromBody(b, sample), -1));
  std::erase_if(contacts, [](const Contact& contact) { return contact.depth < 0; });
  return contacts;
}

void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact) {
  const Vec3& p = contact.point;
  const Vec3f n = narrow(contact.normal);
  Vec3f u = narrow(pointVelocity(a, p)) - narrow(pointVelocity(b, p));
  if (u.dot(n) >= 0) return;
  const float e = narrow(std::min(a.restitution, b.restitution));
  const float push = -(1 + e) * u.dot(n) / (giveAlong(a, p, n) + giveAlong(b, p, n));
  exchangeImpulse(a, b, push * n, p, p);

  u = narrow(pointVelocity(a, p)) - narrow(pointVelocity(b, p));
  const Vec3f slip = u - u.dot(n) * n;
  if (slip.norm() < 1e-6F) return;
  const Vec3f t = slip.normalized();
  const float toStop = slip.norm() / (giveAlong(a, p, t) + giveAlong(b, p, t));
  const float limit = narrow(std::max(a.friction, b.friction)) * push;
  exchangeImpulse(a, b, -std::min(toStop, limit) * t, p, p);
}

void collide(World& world, double /*dt*/) {
  const std::vector<Contact> contacts = world.findContacts();
  for (int sweep = 0; sweep < 10; ++sweep) {
    for (const Contact& contact : contacts)
      resolveContact(world.bodies[contact.a], world.bodies[contact.b], contact);
  }
}

// A body's layer is the length of the longest chain of supports under it.
Layers contactLayers(const World& world, const std::vector<Contact>& contacts) {
  const std::size_t count = world.bodies.size();
  const Vec3f up = -narrow(world.gravity).normalized();
  std::vector<std::size_t> level(count);
  for (std::size_t round = 0; round < count; ++round) {
    for (const Contact& contact : contacts) {
      const float lift = narrow(contact.normal).dot(up);
      if (lift > 0.5F) level[contact.a] = std::max(level[contact.a], level[contact.b] + 1);
      if (lift < -0.5F) level[contact.b] = std::max(level[contact.b], level[contact.a] + 1);
    }
  }
  Layers layers(*std::max_element(level.begin(), level.end()) + 1);
  for (const RigidBody& body : world.bodies) {
    if (!body.fixed) layers[level[body.id]].push_back(body.id);
  }
  return layers;
}

void propagateShock(World& world, const std::vector<Contact>& contacts, const Layers& layers,
                    double /*dt*/) {
  std::vector<RigidBody> copies = world.bodies;
  std::vector<bool> reached;
  for (RigidBody& copy : copies) {
    copy.restitution = 0;
    reached.push_back(copy.fixed);
  }
  for (const std::vector<BodyId>& layer : layers) {
    for (const BodyId id : layer) reached[id] = true;
    for (int sweep = 0; sweep < 10; ++sweep) {
      for (const Contact& contact : contacts) {
        const bool open = !copies[contact.a].fixed || !copies[contact.b].fixed;
        if (open && reached[contact.a] && reached[contact.b])
          resolveContact(copies[contact.a], copies[contact.b], contact);
      }
    }
    for (const BodyId id : layer) {
      copies[id].fixed = true;
      world.bodies[id].velocity = copies[id].velocity;
      world.bodies[id].angularVelocity = copies[id].angularVelocity;
    }
  }
}

}  // namespace tumble::rigid
