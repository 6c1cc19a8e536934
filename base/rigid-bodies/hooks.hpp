// Every function that a solution writes, by task; those for obstacles are in level_hooks.hpp.
// The stubs and the handout say what each must do. Any hook may call any other.
#pragma once

#include <vector>

#include "base/physics/draw.hpp"
#include "base/physics/hook.hpp"
#include "base/rigid-bodies/world.hpp"

namespace tumble::rigid {

TUMBLE_TASK("base.inertia")
Mat3 moment(const Shape& shape);
TUMBLE_TASK("base.points")
Vec3 worldFromBody(const RigidBody& body, const Vec3& bodyPoint);
TUMBLE_TASK("base.points")
Vec3 bodyFromWorld(const RigidBody& body, const Vec3& worldPoint);
TUMBLE_TASK("base.points")
Vec3 pointVelocity(const RigidBody& body, const Vec3& worldPoint);
TUMBLE_TASK("base.tensor")
Mat3 worldInertia(const RigidBody& body);
TUMBLE_TASK("base.tensor")
Mat3 worldInverseInertia(const RigidBody& body);
TUMBLE_TASK("base.impulse")
void applyImpulse(RigidBody& body, const Vec3& impulse, const Vec3& worldPoint);
TUMBLE_TASK("base.velocity")
void velocityUpdate(RigidBody& body, const Vec3& gravity, double dt);
TUMBLE_TASK("base.position")
void positionUpdate(RigidBody& body, double dt);
// Optional: without it, the framework does as it says here.
TUMBLE_TASK("base.step", world.defaultStep(dt))
void step(World& world, double dt);

TUMBLE_TASK("spheres.detect")
std::vector<Contact> sphereSphere(const RigidBody& a, const RigidBody& b);
TUMBLE_TASK("spheres.detect")
std::vector<Contact> spherePlane(const RigidBody& sphere, const Plane& plane);
// The task spheres.friction adds to this one.
TUMBLE_TASK("spheres.bounce")
void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact);
TUMBLE_TASK("spheres.collide")
void collide(World& world, double dt);

TUMBLE_TASK("boxes.plane")
std::vector<Contact> boxPlane(const RigidBody& box, const Plane& plane);
TUMBLE_TASK("boxes.sphere")
std::vector<Contact> boxSphere(const RigidBody& box, const RigidBody& sphere);
TUMBLE_TASK("boxes.box")
std::vector<Contact> boxBox(const RigidBody& a, const RigidBody& b);

TUMBLE_TASK("joints.error")
Vec3 jointError(const RigidBody& a, const RigidBody& b, const Joint& joint);
// Write one of the next two.
TUMBLE_TASK("joints.constraint")
JointJacobian jointJacobian(const RigidBody& a, const RigidBody& b, const Joint& joint);
TUMBLE_TASK("joints.constraint")
void applyJointForce(RigidBody& a, RigidBody& b, const Joint& joint);
// Write either or both of the next two, unless applyJointForce holds your joints.
TUMBLE_TASK("joints.solve")
void solveJointVelocities(World& world, double dt);
TUMBLE_TASK("joints.solve")
void projectJointPositions(World& world, double dt);
TUMBLE_TASK("joints.filter")
bool mayCollide(const World& world, BodyId a, BodyId b);

TUMBLE_TASK("stacking.layers")
Layers contactLayers(const World& world, const std::vector<Contact>& contacts);
TUMBLE_TASK("stacking.shock")
void propagateShock(World& world, const std::vector<Contact>& contacts, const Layers& layers,
                    double dt);

}  // namespace tumble::rigid
