// A scene in ODE: its quick step and its sweep-and-prune space, with nothing asleep.
#include <ode/ode.h>

#include "grader/rigid-bodies/checks/mechanics.hpp"
#include "grader/rigid-bodies/tests/engine.hpp"

namespace tumble::rigid {
namespace {

// ODE's own way to choose four of a face's eight points can fail an assertion, so we choose.
constexpr int mostPointsFound = 8;
constexpr std::size_t mostPointsKept = 4;
constexpr double slowestBounce = 0.2;  // m/s, as in Bullet

class OdeEngine : public Engine {
 public:
  OdeEngine(const Scene& scene, int substeps)
      : scene_(scene),
        substeps_(static_cast<std::size_t>(substeps)),
        h_(scene.staging.dt / substeps) {
    dInitODE2(0);
    dRandSetSeed(0);
    world_ = dWorldCreate();
    space_ = dSweepAndPruneSpaceCreate(nullptr, dSAP_AXES_XZY);
    contacts_ = dJointGroupCreate(0);
    dWorldSetGravity(world_, scene.gravity.x(), scene.gravity.y(), scene.gravity.z());
    for (SceneBody& entry : scene_.bodies) add(entry.body);
    for (const Joint& joint : scene.joints) add(joint);
  }

  ~OdeEngine() override {
    dJointGroupDestroy(contacts_);
    dSpaceDestroy(space_);
    dWorldDestroy(world_);
    dCloseODE();
  }

  void advance(std::size_t steps) override {
    for (std::size_t i = 0; i < steps * substeps_; ++i) {
      if (scene_.collisions) dSpaceCollide(space_, this, onNearPair);
      dWorldQuickStep(world_, h_);
      dJointGroupEmpty(contacts_);
    }
  }

  void read(std::vector<RigidBody>& bodies) override {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies[i].fixed) continue;
      const dReal* q = dBodyGetQuaternion(bodies_[i]);
      bodies[i].position = Vec3(dBodyGetPosition(bodies_[i]));
      bodies[i].rotation = Quat(q[0], q[1], q[2], q[3]);
      bodies[i].velocity = Vec3(dBodyGetLinearVel(bodies_[i]));
      bodies[i].angularVelocity = Vec3(dBodyGetAngularVel(bodies_[i]));
    }
  }

 private:
  dGeomID geometryOf(const RigidBody& body) {
    if (body.shape.kind() == Shape::Kind::Plane) {
      const Vec3 n = body.rotation * upwards;
      return dCreatePlane(space_, n.x(), n.y(), n.z(), n.dot(body.position));
    }
    const Vec3 sizes = 2 * body.shape.halfSizes();
    dGeomID geometry = body.shape.kind() == Shape::Kind::Sphere
                           ? dCreateSphere(space_, body.shape.radius())
                           : dCreateBox(space_, sizes.x(), sizes.y(), sizes.z());
    if (!body.fixed) dGeomSetBody(geometry, bodies_.back());
    const Quat& q = body.rotation;
    dGeomSetPosition(geometry, body.position.x(), body.position.y(), body.position.z());
    dGeomSetQuaternion(geometry, std::array{q.w(), q.x(), q.y(), q.z()}.data());
    return geometry;
  }

  void add(RigidBody& body) {
    dBodyID made = bodies_.emplace_back(body.fixed ? nullptr : dBodyCreate(world_));
    dGeomSetData(geometryOf(body), &body);
    if (body.fixed) return;
    const Vec3 moments = body.mass * trueMoment(body.shape).diagonal();
    dMass mass;
    dMassSetParameters(&mass, body.mass, 0, 0, 0, moments.x(), moments.y(), moments.z(), 0, 0, 0);
    dBodySetMass(made, &mass);
    const Vec3& v = body.velocity;
    const Vec3& w = body.angularVelocity;
    dBodySetLinearVel(made, v.x(), v.y(), v.z());
    dBodySetAngularVel(made, w.x(), w.y(), w.z());
  }

  void add(const Joint& joint) {
    const auto bodyOf = [&](BodyId id) { return id == 0 ? nullptr : bodies_[id - 1]; };
    const Vec3 point =
        joint.a == 0 ? joint.anchorA : placeOf(scene_.bodies[joint.a - 1].body, joint.anchorA);
    dJointID made = dJointCreateBall(world_, nullptr);
    dJointAttach(made, bodyOf(joint.a), bodyOf(joint.b));
    dJointSetBallAnchor(made, point.x(), point.y(), point.z());
  }

  static void onNearPair(void* engine, dGeomID a, dGeomID b) {
    static_cast<OdeEngine*>(engine)->collide(a, b);
  }

  void collide(dGeomID first, dGeomID second) {
    const auto& a = *static_cast<const RigidBody*>(dGeomGetData(first));
    const auto& b = *static_cast<const RigidBody*>(dGeomGetData(second));
    if (a.fixed && b.fixed) return;
    if (!scene_.joints.empty() && !a.fixed && !b.fixed &&
        dAreConnectedExcluding(dGeomGetBody(first), dGeomGetBody(second), dJointTypeContact) != 0) {
      return;
    }
    std::array<dContactGeom, mostPointsFound> points;
    const auto found = static_cast<std::size_t>(
        dCollide(first, second, mostPointsFound, points.data(), sizeof(points[0])));
    const std::size_t kept = std::min(found, mostPointsKept);
    for (std::size_t i = 0; i < kept; ++i) {
      dContact contact{};
      contact.geom = points[i * found / kept];
      contact.surface.mu = std::max(a.friction, b.friction);
      contact.surface.bounce = std::min(a.restitution, b.restitution);
      contact.surface.bounce_vel = slowestBounce;
      // Without dContactApprox1, μ would be a limit on the force, whatever the load.
      contact.surface.mode = dContactApprox1 | (contact.surface.bounce > 0 ? dContactBounce : 0);
      dJointAttach(dJointCreateContact(world_, contacts_, &contact), dGeomGetBody(first),
                   dGeomGetBody(second));
    }
  }

  Scene scene_;
  std::size_t substeps_;
  double h_;
  dWorldID world_;
  dSpaceID space_;
  dJointGroupID contacts_;
  std::vector<dBodyID> bodies_;  ///< null for a fixed one
};

}  // namespace

std::unique_ptr<Engine> odeEngine(const Scene& scene, int substeps) {
  return std::make_unique<OdeEngine>(scene, substeps);
}

}  // namespace tumble::rigid
