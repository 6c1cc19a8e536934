// What runs in place of a hook that a solution does not define.
#include "base/rigid-bodies/hooks.hpp"

namespace tumble::rigid {

using Body = const RigidBody&;

Mat3 moment(const Shape&) {
  notAttempted("base.inertia");
}
Vec3 worldFromBody(Body, const Vec3&) {
  notAttempted("base.points");
}
Vec3 bodyFromWorld(Body, const Vec3&) {
  notAttempted("base.points");
}
Vec3 pointVelocity(Body, const Vec3&) {
  notAttempted("base.points");
}
Mat3 worldInertia(Body) {
  notAttempted("base.tensor");
}
Mat3 worldInverseInertia(Body) {
  notAttempted("base.tensor");
}
void applyImpulse(RigidBody&, const Vec3&, const Vec3&) {
  notAttempted("base.impulse");
}
void velocityUpdate(RigidBody&, const Vec3&, double) {
  notAttempted("base.velocity");
}
void positionUpdate(RigidBody&, double) {
  notAttempted("base.position");
}
void step(World& world, double dt) {
  world.defaultStep(dt);
}

std::vector<Contact> sphereSphere(Body, Body) {
  notAttempted("spheres.detect");
}
std::vector<Contact> spherePlane(Body, const Plane&) {
  notAttempted("spheres.detect");
}
void resolveContact(RigidBody&, RigidBody&, const Contact&) {
  notAttempted("spheres.bounce");
}
void collide(World&, double) {
  notAttempted("spheres.collide");
}

std::vector<Contact> boxPlane(Body, const Plane&) {
  notAttempted("boxes.plane");
}
std::vector<Contact> boxSphere(Body, Body) {
  notAttempted("boxes.sphere");
}
std::vector<Contact> boxBox(Body, Body) {
  notAttempted("boxes.box");
}

Vec3 jointError(Body, Body, const Joint&) {
  notAttempted("joints.error");
}
JointJacobian jointJacobian(Body, Body, const Joint&) {
  notAttempted("joints.constraint");
}
void applyJointForce(RigidBody&, RigidBody&, const Joint&) {
  notAttempted("joints.constraint");
}
void solveJointVelocities(World&, double) {
  notAttempted("joints.solve");
}
void projectJointPositions(World&, double) {
  notAttempted("joints.solve");
}
bool mayCollide(const World&, BodyId, BodyId) {
  notAttempted("joints.filter");
}

Layers contactLayers(const World&, const std::vector<Contact>&) {
  notAttempted("stacking.layers");
}
void propagateShock(World&, const std::vector<Contact>&, const Layers&, double) {
  notAttempted("stacking.shock");
}

}  // namespace tumble::rigid
