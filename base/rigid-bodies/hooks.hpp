// Every function that a solution writes, by task. This is the one header that a solution needs.
// The stubs and the handout say what each must do. Any hook may call any other.
#pragma once

#include <vector>

#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"
#include "base/rigid-bodies/world.hpp"

namespace tumble::rigid {

// base.inertia
TUMBLE_HOOK Mat3 moment(const Shape& shape);
// base.points
TUMBLE_HOOK Vec3 worldFromBody(const RigidBody& body, const Vec3& bodyPoint);
TUMBLE_HOOK Vec3 bodyFromWorld(const RigidBody& body, const Vec3& worldPoint);
TUMBLE_HOOK Vec3 pointVelocity(const RigidBody& body, const Vec3& worldPoint);
// base.tensor
TUMBLE_HOOK Mat3 worldInertia(const RigidBody& body);
TUMBLE_HOOK Mat3 worldInverseInertia(const RigidBody& body);
// base.impulse
TUMBLE_HOOK void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint);
// base.velocity
TUMBLE_HOOK void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt);
// base.position
TUMBLE_HOOK void positionUpdate(RigidBody& body, double dt);
// base.step: optional; without it the framework calls `world.defaultStep(dt)`
TUMBLE_HOOK void step(World& world, double dt);

// spheres.detect
TUMBLE_HOOK std::vector<Contact> sphereSphere(const RigidBody& a, const RigidBody& b);
TUMBLE_HOOK std::vector<Contact> spherePlane(const RigidBody& sphere, const Plane& plane);
// spheres.bounce, spheres.friction
TUMBLE_HOOK void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact);
// spheres.collide
TUMBLE_HOOK void collide(World& world, double dt);

// boxes.plane, boxes.sphere, boxes.box
TUMBLE_HOOK std::vector<Contact> boxPlane(const RigidBody& box, const Plane& plane);
TUMBLE_HOOK std::vector<Contact> boxSphere(const RigidBody& box, const RigidBody& sphere);
TUMBLE_HOOK std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b);

// joints.error
TUMBLE_HOOK Vec3 jointError(const RigidBody& a, const RigidBody& b, const Joint& joint);
// joints.constraint: write one of the two
TUMBLE_HOOK JointJacobian jointJacobian(const RigidBody& a, const RigidBody& b, const Joint& joint);
TUMBLE_HOOK void applyJointForce(RigidBody& a, RigidBody& b, const Joint& joint);
// joints.solve: write either or both, unless applyJointForce holds your joints
TUMBLE_HOOK void solveJointVelocities(World& world, double dt);
TUMBLE_HOOK void projectJointPositions(World& world, double dt);
// joints.filter
TUMBLE_HOOK bool mayCollide(const World& world, BodyId a, BodyId b);

// stacking.layers
TUMBLE_HOOK Layers contactLayers(const World& world, const std::vector<Contact>& contacts);
// stacking.shock
TUMBLE_HOOK void propagateShock(World& world, const std::vector<Contact>& contacts,
                                const Layers& layers, double dt);

}  // namespace tumble::rigid
