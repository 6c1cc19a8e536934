#include "base/rigid-bodies/world.hpp"

#include "base/rigid-bodies/broad_phase.hpp"
#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {

World::World() : bodies(1) {
  bodies[0].name = "world";
  bodies[0].fixed = true;
}

void World::defaultStep(double dt) {
  resolveCollisions(dt);  // bounce, while the velocities are still those of the impact
  updateVelocities(dt);   // forces change the velocities
  propagateShocks(dt);    // take out what would sink a body into its support
  enforceJoints(dt);      // take out what would open a joint
  updatePositions(dt);    // the new velocities change the positions
  correctJoints(dt);      // close what has opened all the same
}

void World::resolveCollisions(double dt) {
  if (collisions && uses.spheres) stubs_.attempt([&] { collide(*this, dt); });
}

void World::updateVelocities(double dt) {
  for (const Load& load : loads) {
    bodies[load.body].force += load.force;
    bodies[load.body].torque += load.torque;
  }
  if (uses.joints && !joints.empty()) {
    jointsHeld_ |= stubs_.attempt([&] {
      for (const Joint& joint : joints) applyJointForce(bodies[joint.a], bodies[joint.b], joint);
    });
  }
  stubs_.attempt([&] {
    for (RigidBody& body : bodies) {
      if (body.fixed) {
        body.force = body.torque = Vec3::Zero();
      } else {
        velocityUpdate(body, gravity, dt);
      }
    }
  });
}

void World::propagateShocks(double dt) {
  if (!collisions || !uses.stacking) return;
  stubs_.attempt([&] {
    const std::vector<Contact> contacts = findContacts();
    if (!contacts.empty()) propagateShock(*this, contacts, contactLayers(*this, contacts), dt);
  });
}

void World::enforceJoints(double dt) {
  if (!uses.joints || joints.empty()) return;
  jointsHeld_ |= stubs_.attempt([&] { solveJointVelocities(*this, dt); });
}

void World::updatePositions(double dt) {
  stubs_.attempt([&] {
    for (RigidBody& body : bodies) {
      if (!body.fixed) positionUpdate(body, dt);
    }
  });
}

void World::correctJoints(double dt) {
  if (!uses.joints || joints.empty()) return;
  jointsHeld_ |= stubs_.attempt([&] { projectJointPositions(*this, dt); });
}

std::vector<Contact> World::findContacts() {
  std::vector<Contact> contacts;
  for (const auto& [first, second] : nearbyPairs()) {
    const std::vector<Contact> found = contactsBetween(bodies[first], bodies[second]);
    contacts.insert(contacts.end(), found.begin(), found.end());
  }
  return contacts;
}

std::vector<std::pair<BodyId, BodyId>> World::nearbyPairs(double lookAhead) {
  if (!collisions) return {};
  return filtered(overlappingBounds(bodies, lookAhead));
}

std::vector<std::pair<BodyId, BodyId>> World::pairsWithin(
    const std::vector<Eigen::AlignedBox3d>& boxes, const std::vector<bool>& moved) {
  if (!collisions) return {};
  return filtered(overlappingBounds(bodies, boxes, moved));
}

/// Leaves out the pairs that `mayCollide` refuses.
std::vector<std::pair<BodyId, BodyId>> World::filtered(
    std::vector<std::pair<BodyId, BodyId>> pairs) {
  if (!uses.joints || joints.empty()) return pairs;
  std::erase_if(pairs, [&](const auto& pair) {
    bool allowed = true;
    stubs_.attempt([&] { allowed = mayCollide(*this, pair.first, pair.second); });
    return !allowed;
  });
  return pairs;
}

std::vector<Contact> World::contactsBetween(const RigidBody& first, const RigidBody& second) {
  // Each test takes its shapes in one order: boxes, then spheres, then planes and meshes.
  using Kind = Shape::Kind;
  const bool swap = first.shape.kind() == Kind::Plane || first.shape.kind() == Kind::Mesh ||
                    (first.shape.kind() == Kind::Sphere && second.shape.kind() == Kind::Box);
  const RigidBody& a = swap ? second : first;
  const RigidBody& b = swap ? first : second;
  const auto plane = [&] { return Plane{b.position, b.rotation * Vec3::UnitY()}; };

  std::vector<Contact> contacts;
  stubs_.attempt([&] {
    if (a.shape.kind() > Kind::Plane || b.shape.kind() > Kind::Plane) {
      contacts = contactsOfLevelHooks(a, b);
    } else if (a.shape.kind() == Kind::Sphere && uses.spheres) {
      if (b.shape.kind() == Kind::Sphere) contacts = sphereSphere(a, b);
      if (b.shape.kind() == Kind::Plane) contacts = spherePlane(a, plane());
    } else if (a.shape.kind() == Kind::Box && uses.boxes) {
      if (b.shape.kind() == Kind::Box) contacts = boxBox(a, b);
      if (b.shape.kind() == Kind::Sphere) contacts = boxSphere(a, b);
      if (b.shape.kind() == Kind::Plane) contacts = boxPlane(a, plane());
    }
  });
  for (Contact& contact : contacts) {
    contact.a = a.id;
    contact.b = b.id;
    if (onContact) onContact(contact);
  }
  return contacts;
}

std::vector<Contact> World::contactsOfLevelHooks(const RigidBody& a, const RigidBody& b) {
  if (a.shape.kind() != Shape::Kind::Sphere || b.shape.kind() != Shape::Kind::Mesh)
    return anyShapeContacts(a, b);
  std::vector<Contact> contacts = sphereMesh(a, b.shape.mesh());
  if (contacts.size() > 1)
    stubs_.attempt([&] { contacts = withoutInnerEdges(a, b.shape.mesh(), contacts); });
  return contacts;
}

std::set<std::string> World::skippedTasks() const {
  std::set<std::string> tasks = stubs_.tasks();
  if (jointsHeld_) {
    // One of the three ways to hold a joint is enough.
    tasks.erase("joints.constraint");
    tasks.erase("joints.solve");
  }
  return tasks;
}

}  // namespace tumble::rigid
