// The hooks of contacts, joints and stacks. Most are only for a caller that keeps the default step:
// this solution's own needs no layers or shocks, since its solver brings a whole stack to rest.
#include "impacts.hpp"

namespace tumble::rigid {

void resolveContact(RigidBody& a, RigidBody& b, const Contact& contact) {
  std::vector<RigidBody> pair{a, b};
  pair[0].id = 0;
  pair[1].id = 1;
  Movers movers;
  movers.weigh(pair);
  movers.readVelocities(pair);
  Constraint c = movers.connect(pair[0], pair[1], contact.point, contact.normal);
  if (movers.closingSpeed(c) <= 0) return;
  c.target = std::min(a.restitution, b.restitution) * movers.closingSpeed(c) * c.normal;
  Solver solver;
  strike(movers, {&c}, solver);
  if (!a.fixed) applyImpulse(a, c.impulse, contact.point);
  if (!b.fixed) applyImpulse(b, -c.impulse, contact.point);
}

Vec3 jointError(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  return worldFromBody(a, joint.anchorA) - worldFromBody(b, joint.anchorB);
}

JointJacobian jointJacobian(const RigidBody& a, const RigidBody& b, const Joint& joint) {
  const Mat3 ofA = crossMatrix(a.rotation * joint.anchorA);
  const Mat3 ofB = crossMatrix(b.rotation * joint.anchorB);
  return (JointJacobian() << Mat3::Identity(), -ofA, -Mat3::Identity(), ofB).finished();
}

bool mayCollide(const World& world, BodyId a, BodyId b) {
  return std::none_of(world.joints.begin(), world.joints.end(), [&](const Joint& joint) {
    return std::minmax(joint.a, joint.b) == std::minmax(a, b);
  });
}

// A body's layer is the length of the longest chain of supports under it. Each pass lifts bodies
// above their supports; a ring would climb for ever, so the passes are counted.
Layers contactLayers(const World& world, const std::vector<Contact>& contacts) {
  const Vec3 up = -world.gravity.normalized();
  std::vector<std::size_t> levels(world.bodies.size());
  bool lifted = true;
  for (std::size_t pass = 0; lifted && pass < levels.size(); ++pass) {
    lifted = false;
    for (const Contact& contact : contacts) {
      const double lift = contact.normal.dot(up);
      const BodyId upper = lift > 0 ? contact.a : contact.b;
      const BodyId lower = lift > 0 ? contact.b : contact.a;
      const bool supports = std::abs(lift) > 0.1 && !world.bodies[upper].fixed;
      if (!supports || levels[upper] > levels[lower]) continue;
      levels[upper] = levels[lower] + 1;
      lifted = true;
    }
  }
  Layers layers(*std::max_element(levels.begin(), levels.end()) + 1);
  for (const RigidBody& body : world.bodies) {
    if (!body.fixed) layers[levels[body.id]].push_back(body.id);
  }
  std::erase_if(layers, [](const auto& layer) { return layer.empty(); });
  return layers;
}

// Solving all the contacts together ends as shock propagation does, with none of them closing. It
// needs no layers, and holds none fixed, so an overloaded one still tips.
void propagateShock(World& world, const std::vector<Contact>& contacts, const Layers& /*layers*/,
                    double /*dt*/) {
  Movers movers;
  movers.weigh(world.bodies);
  movers.readVelocities(world.bodies);
  std::vector<Constraint> constraints;
  constraints.reserve(contacts.size());
  Constraints all;
  for (const Contact& c : contacts) {
    constraints.push_back(movers.connect(world.bodies[c.a], world.bodies[c.b], c.point, c.normal));
    all.push_back(&constraints.back());
  }
  Solver().solve(movers, all);
  movers.writeVelocities(world.bodies);
}

}  // namespace tumble::rigid
