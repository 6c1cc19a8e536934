// All the bodies and joints of a scene, and the time step that calls your hooks on them.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/physics/stub_log.hpp"
#include "base/rigid-bodies/contact.hpp"
#include "base/rigid-bodies/joint.hpp"
#include "base/rigid-bodies/rigid_body.hpp"

namespace tumble::rigid {

/// The extensions that a scene uses. The hooks of the others are not called.
struct Extensions {
  bool spheres = true;
  bool boxes = true;
  bool joints = true;
  bool stacking = true;
};

/// A force and a torque that the scene applies to a body all the time; world space.
struct Load {
  BodyId body;
  Vec3 force;
  Vec3 torque;
};

class World {
 public:
  /// `bodies[0]` is the world itself: fixed, shapeless, at the origin. Planes and obstacles are
  /// fixed bodies too. Bodies may be added between steps, so keep ids and not references.
  std::vector<RigidBody> bodies;
  std::vector<Joint> joints;
  std::vector<Load> loads;

  Vec3 gravity{0, -9.81, 0};  ///< an acceleration, in m/s²
  double time = 0;            ///< in s; the framework advances it after each `step`
  bool collisions = true;
  Extensions uses;
  Stash stash;  ///< your own state for the whole world

  /// If it is set, `contactsBetween` tells it of each contact, and so a scene's script hears of
  /// them. A step that finds its contacts in another way can do the same.
  std::function<void(const Contact&)> onContact;

  World();

  /// One step of symplectic Euler: the six phases below, in this order.
  void defaultStep(double dt);

  // Each phase calls the hooks named beside it, and skips any that is not attempted.
  void resolveCollisions(double dt);  ///< collide
  void updateVelocities(double dt);   ///< the loads; applyJointForce; velocityUpdate unless fixed
  void propagateShocks(double dt);    ///< contactLayers, propagateShock
  void enforceJoints(double dt);      ///< solveJointVelocities
  void updatePositions(double dt);    ///< positionUpdate unless fixed
  void correctJoints(double dt);      ///< projectJointPositions

  /// Runs your contact tests on every nearby pair.
  std::vector<Contact> findContacts();

  /// The broad phase: the pairs that may touch now, or within `lookAhead` seconds at their present
  /// velocities. Pairs of fixed bodies and pairs that `mayCollide` refuses are left out.
  std::vector<std::pair<BodyId, BodyId>> nearbyPairs(double lookAhead = 0);

  /// The same for bounding boxes of your own, one for each body, but only the pairs with a body
  /// that is marked in `moved`. With roomy boxes, the other pairs stay good from one step to the
  /// next.
  std::vector<std::pair<BodyId, BodyId>> pairsWithin(const std::vector<Eigen::AlignedBox3d>& boxes,
                                                     const std::vector<bool>& moved);

  /// Runs the contact test that suits two bodies, which may be moved copies of this world's.
  std::vector<Contact> contactsBetween(const RigidBody& first, const RigidBody& second);

  /// The tasks that a step has had to skip so far.
  std::set<std::string> skippedTasks() const;

 private:
  std::vector<std::pair<BodyId, BodyId>> filtered(std::vector<std::pair<BodyId, BodyId>> pairs);
  std::vector<Contact> contactsOfLevelHooks(const RigidBody& a, const RigidBody& b);

  StubLog stubs_;
  bool jointsHeld_ = false;
};

}  // namespace tumble::rigid
