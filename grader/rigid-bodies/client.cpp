#include "grader/rigid-bodies/client.hpp"

#include "base/rigid-bodies/service/fields.hpp"

namespace tumble {

TUMBLE_FIELDS(rigid::Pair, it.a, it.b);

namespace rigid {
namespace {

/// The pair with the ids that it would have as the only two bodies of a world.
Pair numbered(Pair pair) {
  pair.a.id = 1;
  pair.b.id = 2;
  return pair;
}

Joint numbered(const Joint& joint) {
  return {1, 2, joint.anchorA, joint.anchorB};
}

template <class Call>
auto unlessConstraintStub(const Call& call) -> std::optional<decltype(call())> {
  try {
    return call();
  } catch (const SolutionFault& fault) {
    if (fault.stubs != std::vector<std::string>{"joints.constraint"}) throw;
    return {};
  }
}

}  // namespace

Mat3 Client::moment(const Shape& shape) {
  return connection_.call<Mat3>("moment", shape);
}

Vec3 Client::worldFromBody(const RigidBody& body, const Vec3& point) {
  return connection_.call<Vec3>("worldFromBody", body, point);
}

Vec3 Client::bodyFromWorld(const RigidBody& body, const Vec3& point) {
  return connection_.call<Vec3>("bodyFromWorld", body, point);
}

Vec3 Client::pointVelocity(const RigidBody& body, const Vec3& point) {
  return connection_.call<Vec3>("pointVelocity", body, point);
}

Mat3 Client::worldInertia(const RigidBody& body) {
  return connection_.call<Mat3>("worldInertia", body);
}

Mat3 Client::worldInverseInertia(const RigidBody& body) {
  return connection_.call<Mat3>("worldInverseInertia", body);
}

RigidBody Client::applyImpulses(const RigidBody& body,
                                const std::vector<std::pair<Vec3, Vec3>>& blows) {
  return connection_.call<RigidBody>("applyImpulses", body, blows);
}

RigidBody Client::update(const RigidBody& body, const std::string& order, const Vec3& gravity,
                         double dt) {
  return connection_.call<RigidBody>("update", body, order, gravity, dt);
}

std::vector<Contact> Client::contacts(const Pair& pair) {
  using Contacts = std::vector<Contact>;
  const bool firstIsBox = pair.a.shape.kind() == Shape::Kind::Box;
  if (pair.b.shape.kind() == Shape::Kind::Plane) {
    const Plane plane{pair.b.position, pair.b.rotation * Vec3::UnitY()};
    return connection_.call<Contacts>(firstIsBox ? "boxPlane" : "spherePlane", numbered(pair).a,
                                      plane);
  }
  const bool secondIsBox = pair.b.shape.kind() == Shape::Kind::Box;
  const char* test = secondIsBox ? "boxBox" : firstIsBox ? "boxSphere" : "sphereSphere";
  return connection_.call<Contacts>(test, numbered(pair));
}

Pair Client::resolveContact(const Pair& pair, Contact contact) {
  contact.a = 1;
  contact.b = 2;
  contact.normal *= normalSign_;
  return connection_.call<Pair>("resolveContact", numbered(pair), contact);
}

Vec3 Client::jointError(const Pair& pair, const Joint& joint) {
  return connection_.call<Vec3>("jointError", numbered(pair), numbered(joint));
}

std::optional<JointJacobian> Client::jointJacobian(const Pair& pair, const Joint& joint) {
  return unlessConstraintStub([&] {
    return connection_.call<JointJacobian>("jointJacobian", numbered(pair), numbered(joint));
  });
}

std::optional<Pair> Client::applyJointForce(const Pair& pair, const Joint& joint) {
  return unlessConstraintStub(
      [&] { return connection_.call<Pair>("applyJointForce", numbered(pair), numbered(joint)); });
}

Snapshot Client::load(Scene scene) {
  dt_ = scene.staging.dt;
  scene.listCast();
  return run_.load(scene);
}

Snapshot Client::advance(std::size_t steps, bool sketch) {
  return run_.advance(steps, sketch);
}

Snapshot Client::collide() {
  return run_.snapshotOf("collide", dt_);
}

Snapshot Client::propagateShock(const std::vector<Contact>& contacts, const Layers& layers) {
  return run_.snapshotOf("propagateShock", inOwnForm(contacts), layers, dt_);
}

std::vector<RigidBody> Client::bodies() {
  return connection_.call<std::vector<RigidBody>>("bodies");
}

std::vector<Contact> Client::findContacts() {
  return connection_.call<std::vector<Contact>>("findContacts");
}

Layers Client::contactLayers(const std::vector<Contact>& contacts) {
  return connection_.call<Layers>("contactLayers", inOwnForm(contacts));
}

std::vector<Contact> Client::inOwnForm(std::vector<Contact> contacts) const {
  for (Contact& contact : contacts) contact.normal *= normalSign_;
  return contacts;
}

bool Client::mayCollide(BodyId a, BodyId b) {
  return connection_.call<bool>("mayCollide", a, b);
}

}  // namespace rigid
}  // namespace tumble
