// A scene in Bullet: its default solver and its dynamic tree, with nothing asleep and no damping.
#include <btBulletDynamicsCommon.h>

#include "grader/rigid-bodies/checks/mechanics.hpp"
#include "grader/rigid-bodies/tests/engine.hpp"

namespace tumble::rigid {
namespace {

/// Bullet does better on a box than on its own plane, so a plane becomes a box of this half size.
const Vec3 slabHalfSizes(50, 1, 50);

btVector3 toBullet(const Vec3& v) {
  return {v.x(), v.y(), v.z()};
}

Vec3 fromBullet(const btVector3& v) {
  return {v.x(), v.y(), v.z()};
}

class BulletEngine : public Engine {
 public:
  BulletEngine(const Scene& scene, int substeps)
      : substeps_(static_cast<std::size_t>(substeps)), h_(scene.staging.dt / substeps) {
    // Bullet's own rule is to multiply the two.
    gCalculateCombinedFrictionCallback = [](const btCollisionObject* a,
                                            const btCollisionObject* b) {
      return std::max(a->getFriction(), b->getFriction());
    };
    gCalculateCombinedRestitutionCallback = [](const btCollisionObject* a,
                                               const btCollisionObject* b) {
      return std::min(a->getRestitution(), b->getRestitution());
    };
    world_.setGravity(toBullet(scene.gravity));
    for (const SceneBody& entry : scene.bodies) add(entry.body, scene.collisions);
    const auto bodyOf = [&](BodyId id) -> btRigidBody& {
      return id == 0 ? btTypedConstraint::getFixedBody() : *bodies_[id - 1];
    };
    for (const Joint& joint : scene.joints) {
      joints_.push_back(std::make_unique<btPoint2PointConstraint>(
          bodyOf(joint.a), bodyOf(joint.b), toBullet(joint.anchorA), toBullet(joint.anchorB)));
      world_.addConstraint(joints_.back().get(), true);
    }
  }

  ~BulletEngine() override {
    for (const auto& joint : joints_) world_.removeConstraint(joint.get());
  }

  void advance(std::size_t steps) override {
    for (std::size_t i = 0; i < steps * substeps_; ++i) world_.stepSimulation(h_, 0);
  }

  void read(std::vector<RigidBody>& bodies) override {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies[i].fixed) continue;
      const btQuaternion q = bodies_[i]->getOrientation();
      bodies[i].position = fromBullet(bodies_[i]->getCenterOfMassPosition());
      bodies[i].rotation = Quat(q.w(), q.x(), q.y(), q.z());
      bodies[i].velocity = fromBullet(bodies_[i]->getLinearVelocity());
      bodies[i].angularVelocity = fromBullet(bodies_[i]->getAngularVelocity());
    }
  }

 private:
  void add(const RigidBody& body, bool collides) {
    const bool isPlane = body.shape.kind() == Shape::Kind::Plane;
    if (body.shape.kind() == Shape::Kind::Sphere) {
      shapes_.push_back(std::make_unique<btSphereShape>(body.shape.radius()));
    } else {
      shapes_.push_back(
          std::make_unique<btBoxShape>(toBullet(isPlane ? slabHalfSizes : body.shape.halfSizes())));
    }
    const double mass = body.fixed ? 0 : body.mass;
    const Vec3 moments = isPlane ? Vec3::Zero() : Vec3(mass * trueMoment(body.shape).diagonal());
    btRigidBody& made = *bodies_.emplace_back(
        std::make_unique<btRigidBody>(mass, nullptr, shapes_.back().get(), toBullet(moments)));
    const Quat& q = body.rotation;
    const Vec3 centre = placeOf(body, Vec3(0, isPlane ? -slabHalfSizes.y() : 0, 0));
    made.setCenterOfMassTransform(
        btTransform(btQuaternion(q.x(), q.y(), q.z(), q.w()), toBullet(centre)));
    made.setLinearVelocity(toBullet(body.velocity));
    made.setAngularVelocity(toBullet(body.angularVelocity));
    made.setFriction(body.friction);
    made.setRestitution(body.restitution);
    if (!body.fixed) made.setActivationState(DISABLE_DEACTIVATION);
    collides ? world_.addRigidBody(&made) : world_.addRigidBody(&made, 0, 0);
  }

  std::size_t substeps_;
  double h_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::unique_ptr<btTypedConstraint>> joints_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadPhase_;
  btSequentialImpulseConstraintSolver solver_;
  btDiscreteDynamicsWorld world_{&dispatcher_, &broadPhase_, &solver_, &configuration_};
};

}  // namespace

std::unique_ptr<Engine> bulletEngine(const Scene& scene, int substeps) {
  return std::make_unique<BulletEngine>(scene, substeps);
}

}  // namespace tumble::rigid
