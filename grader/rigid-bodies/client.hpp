// A solution's hooks, as the grader calls them: copies go in, and copies come back.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/rigid-bodies/scene/scene.hpp"
#include "base/rigid-bodies/service/snapshot.hpp"
#include "grader/engine/scenes/scene_client.hpp"

namespace tumble::rigid {

struct Pair {
  RigidBody a;
  RigidBody b;
};

/// Every call may throw SolutionFault.
class Client {
 public:
  explicit Client(Connection& connection) : connection_(connection), run_(connection) {}

  Mat3 moment(const Shape& shape);
  Vec3 worldFromBody(const RigidBody& body, const Vec3& point);
  Vec3 bodyFromWorld(const RigidBody& body, const Vec3& point);
  Vec3 pointVelocity(const RigidBody& body, const Vec3& point);
  Mat3 worldInertia(const RigidBody& body);
  Mat3 worldInverseInertia(const RigidBody& body);
  /// Each pair is an impulse and its point.
  RigidBody applyImpulses(const RigidBody& body, const std::vector<std::pair<Vec3, Vec3>>& blows);
  /// `order` has a 'v' for each velocity update and a 'p' for each position update.
  RigidBody update(const RigidBody& body, const std::string& order, const Vec3& gravity, double dt);

  /// Calls the test for the two shapes, which must be in that test's order.
  std::vector<Contact> contacts(const Pair& pair);
  Pair resolveContact(const Pair& pair, Contact contact);

  Vec3 jointError(const Pair& pair, const Joint& joint);
  /// These two give nothing if they are stubs.
  std::optional<JointJacobian> jointJacobian(const Pair& pair, const Joint& joint);
  std::optional<Pair> applyJointForce(const Pair& pair, const Joint& joint);

  /// Builds the scene's world, in a new process. The calls below act on that world. A snapshot in
  /// which a body has a NaN, or has blown up, is a SolutionFault.
  Snapshot load(Scene scene);
  Snapshot advance(std::size_t steps, bool sketch = false);
  Snapshot collide();
  Snapshot propagateShock(const std::vector<Contact>& contacts, const Layers& layers);
  /// All the world's bodies, by id.
  std::vector<RigidBody> bodies();
  std::vector<Contact> findContacts();
  Layers contactLayers(const std::vector<Contact>& contacts);
  bool mayCollide(BodyId a, BodyId b);

  /// From now on, contacts go to the solution with their normals from a towards b.
  void reverseNormals() { normalSign_ = -1; }

 private:
  std::vector<Contact> inOwnForm(std::vector<Contact> contacts) const;

  Connection& connection_;
  SceneClient run_;
  double dt_ = 0;
  double normalSign_ = 1;
};

}  // namespace tumble::rigid
