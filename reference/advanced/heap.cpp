#include "heap.hpp"

#include <bit>

namespace tumble::rigid {
namespace {

constexpr int heapSubsteps = 5;
// The spring of an overlap: two bodies alone would vibrate by this many radians in a substep, and
// have this damping ratio.
constexpr float springPhase = 1.4F;
constexpr float springDamping = 10;
// A spring gives way under its load. So a contact slowly grows a lining, until its overlap is
// small. It must then stop, or the heap would never stop shifting.
constexpr double liningTime = 0.125;      // s
constexpr double thickestLining = 0.2;    // of the size
constexpr double restingOverlap = 0.012;  // likewise
constexpr float fastestParting = 1;       // m/s

}  // namespace

/// The bodies on one side of a bundle.
template <bool isotropic>
struct Heap::SideLanes {
  [[gnu::always_inline]] SideLanes(Heap& heap, const Bundle::Side& side)
      : ids(side.bodies),
        arm(side.arm),
        all(heap.bodies_.data()),
        linear(gather(all, &HeapBody::velocity)),
        angular(gather(all, &HeapBody::spin)) {
    if constexpr (!isotropic) {
      const Inertia* inertias = heap.inertias_.data();
      inverseInertia = {gather(inertias, &Inertia::diagonal).vector,
                        gather(inertias, &Inertia::opposite).vector};
    }
  }

  template <class Record>
  [[gnu::always_inline]] QuadLanes gather(const Record* list, Quad Record::*quad) const {
    return QuadLanes::from(list[ids[0]].*quad, list[ids[1]].*quad, list[ids[2]].*quad,
                           list[ids[3]].*quad);
  }

  [[gnu::always_inline]] VectorLanes spinFrom(const VectorLanes& twist) const {
    if constexpr (isotropic) return twist * angular.number;
    return inverseInertia * twist;
  }

  [[gnu::always_inline]] VectorLanes velocity() const {
    return linear.vector + angular.vector.cross(arm);
  }

  [[gnu::always_inline]] VectorLanes travel() const {
    return gather(all, &HeapBody::shift).vector + gather(all, &HeapBody::turn).vector.cross(arm);
  }

  /// What a unit impulse along a direction adds to the point's speed that way.
  [[gnu::always_inline]] Lanes mobility(const VectorLanes& direction) const {
    const VectorLanes lever = arm.cross(direction);
    return linear.number + lever.dot(spinFrom(lever));
  }

  [[gnu::always_inline]] void give(const VectorLanes& impulse) const {
    QuadLanes{linear.vector + impulse * linear.number, linear.number}.into(
        all[ids[0]].velocity, all[ids[1]].velocity, all[ids[2]].velocity, all[ids[3]].velocity);
    QuadLanes{angular.vector + spinFrom(arm.cross(impulse)), angular.number}.into(
        all[ids[0]].spin, all[ids[1]].spin, all[ids[2]].spin, all[ids[3]].spin);
  }

  std::array<std::uint32_t, laneCount> ids;
  const VectorLanes& arm;
  HeapBody* all;
  QuadLanes linear, angular;
  MatrixLanes inverseInertia;
};

void Heap::takeBodies(const World& world, const Movers& movers, double h) {
  bodies_.resize(world.bodies.size());
  pushes_.resize(world.bodies.size());
  inertias_.resize(world.bodies.size());
  isotropic_ = true;
  for (const RigidBody& body : world.bodies) {
    const Mover& mover = movers.all[body.id];
    const Mat3& inverse = movers.inverseInertias[body.id];
    bodies_[body.id] = {quadOf(mover.velocity, mover.inverseMass),
                        quadOf(mover.spin, mover.inverseMoment), Quad::Zero(), Quad::Zero()};
    inertias_[body.id] = {quadOf(inverse.diagonal()),
                          quadOf({inverse(1, 2), inverse(2, 0), inverse(0, 1)})};
    isotropic_ = isotropic_ && mover.isIsotropic();
    const Vec3 acceleration =
        body.fixed ? Vec3::Zero() : Vec3(world.gravity + body.force / body.mass);
    pushes_[body.id] = {quadOf(h * acceleration), quadOf(h * inverse * body.torque), Quad::Zero(),
                        Quad::Zero()};
  }
  for (const Load& load : world.loads) {
    pushes_[load.body].linear += quadOf(h * movers.all[load.body].inverseMass * load.force);
    pushes_[load.body].angular += quadOf(h * movers.inverseInertias[load.body] * load.torque);
  }
}

// Each point takes the first colour that neither of its bodies has yet, and joins a bundle of that
// colour. A body that runs out of colours gets a bundle to itself for each further point.
void Heap::bundle(const ContactSet& contacts, double h) {
  std::vector<std::uint64_t> colours(bodies_.size());
  std::array<std::uint32_t, 65> nextPlace{};
  bundles_.clear();
  places_.resize(contacts.points.size());
  for (std::size_t i = 0; i < contacts.points.size(); ++i) {
    const ContactPoint& point = contacts.points[i];
    const Constraint& c = contacts.constraints[i];
    const auto colour = static_cast<std::size_t>(std::countr_one(colours[c.a] | colours[c.b]));
    for (const std::uint32_t id : {c.a, c.b}) {
      if (colour < 64 && bodies_[id].velocity[3] > 0) colours[id] |= std::uint64_t{1} << colour;
    }
    if (nextPlace[colour] % laneCount == 0 || colour == 64) {
      nextPlace[colour] = static_cast<std::uint32_t>(laneCount * bundles_.size());
      bundles_.emplace_back();
    }
    places_[i] = nextPlace[colour]++;
    Bundle& bundle = bundles_[places_[i] / laneCount];
    const auto lane = static_cast<int>(places_[i] % laneCount);
    bundle.a.bodies[places_[i] % laneCount] = c.a;
    bundle.b.bodies[places_[i] % laneCount] = c.b;
    bundle.a.arm.setLane(lane, c.armA);
    bundle.b.arm.setLane(lane, c.armB);
    bundle.normal.setLane(lane, c.normal);
    bundle.impulse.setLane(lane, h * point.force);
    bundle.gap[lane] = static_cast<float>(point.gap + slopFor(point.size) / 2) - point.lining;
    bundle.friction[lane] = static_cast<float>(c.friction);
  }
}

/// Finds each point's masses, and gives that share of the impulse that it starts with.
template <bool isotropic>
void Heap::prepare(float share) {
  for (Bundle& c : bundles_) {
    const SideLanes<isotropic> a(*this, c.a), b(*this, c.b);
    const auto mobility = [&](const VectorLanes& direction) -> Lanes {
      return a.mobility(direction) + b.mobility(direction) + 1e-30F;
    };
    const Lanes along = mobility(c.normal);
    const Lanes one = Lanes::Ones(), zero = Lanes::Zero();
    // The two mobilities across the normal sum to this. A step by their mean cannot overshoot by
    // more than it mends, and this is a little safer.
    const Lanes across = mobility({one, zero, zero}) + mobility({zero, one, zero}) +
                         mobility({zero, zero, one}) - along;
    c.normalMass = along.inverse();
    c.slipMass = (0.6F * across).inverse();
    a.give(c.impulse * Lanes::Constant(share));
    b.give(c.impulse * Lanes::Constant(-share));
  }
}

// As in sweep.hpp. A spring that is stepped implicitly asks for a share of its overlap back, and
// keeps a little less than a rigid contact would of the impulse that is needed.
template <bool isotropic>
void Heap::sweep(float share, float h, bool moves) {
  constexpr float resistance = springPhase * (2 * springDamping + springPhase);
  const float softened = resistance / (1 + resistance);
  const float restoring = share * springPhase * springPhase / resistance;
  for (Bundle& c : bundles_) {
    const SideLanes<isotropic> a(*this, c.a), b(*this, c.b);
    const VectorLanes velocity = a.velocity() - b.velocity();
    const VectorLanes before = c.impulse * Lanes::Constant(share);
    const Lanes gap = (c.gap + c.normal.dot(a.travel() - b.travel())) * (1 / h);
    const Lanes speed = c.normal.dot(velocity);
    const Lanes rigid = before.dot(c.normal) - c.normalMass * (speed + gap.max(0.0F));
    const Lanes push =
        moves ? Lanes((softened *
                       (rigid - c.normalMass * (restoring * gap.min(0.0F)).max(-fastestParting)))
                          .max(0.0F))
              : Lanes(rigid.max(0.0F));

    VectorLanes drag = before - velocity * c.slipMass;
    drag = drag - c.normal * drag.dot(c.normal);
    const Lanes grip = (c.friction * push * (drag.dot(drag) + 1e-30F).rsqrt()).min(1.0F);
    const VectorLanes impulse = c.normal * push + drag * grip;
    a.give(impulse - before);
    b.give(before - impulse);
    c.impulse = impulse * Lanes::Constant(1 / share);
  }
}

void Heap::solve(const World& world, const Movers& movers, const ContactSet& contacts, double dt) {
  const double h = dt / heapSubsteps;
  takeBodies(world, movers, h);
  bundle(contacts, h);
  // As in velocity Verlet, the first kick and the last are halves.
  for (int kick = 0; kick <= heapSubsteps; ++kick) {
    const bool isFirst = kick == 0, isLast = kick == heapSubsteps;
    const float share = isFirst || isLast ? 0.5F : 1.0F, length = static_cast<float>(h);
    push(share);
    if (isFirst) isotropic_ ? prepare<true>(share) : prepare<false>(share);
    isotropic_ ? sweep<true>(share, length, !isLast) : sweep<false>(share, length, !isLast);
    drift(share, isLast ? 0 : length);
  }
}

// Each contact starts with its last impulse. All told, those give a body what they gave it last
// time, so that takes no pass over the contacts. Until `drift`, the supports hold the velocities
// without them.
void Heap::push(float share) {
  for (std::size_t id = 0; id < bodies_.size(); ++id) {
    HeapBody& body = bodies_[id];
    Pushes& pushes = pushes_[id];
    const Quad linear = body.velocity + share * pushes.linear,
               angular = body.spin + share * pushes.angular;
    body.velocity = linear + share * std::exchange(pushes.linearSupport, linear);
    body.spin = angular + share * std::exchange(pushes.angularSupport, angular);
  }
}

void Heap::drift(float share, float h) {
  for (std::size_t id = 0; id < bodies_.size(); ++id) {
    HeapBody& body = bodies_[id];
    Pushes& pushes = pushes_[id];
    pushes.linearSupport = (body.velocity - pushes.linearSupport) * (1 / share);
    pushes.angularSupport = (body.spin - pushes.angularSupport) * (1 / share);
    pushes.wasTouched |= pushes.linearSupport.abs().sum() > 0;
    body.shift += h * body.velocity;
    body.turn += h * body.spin;
  }
}

void Heap::showMeanVelocities(World& world, double dt) const {
  for (RigidBody& body : world.bodies) body.velocity = vectorOf(bodies_[body.id].shift) / dt;
}

void Heap::carryOut(World& world, ContactSet& contacts, double dt) const {
  for (std::size_t i = 0; i < contacts.points.size(); ++i) {
    ContactPoint& point = contacts.points[i];
    point.force =
        heapSubsteps / dt *
        bundles_[places_[i] / laneCount].impulse.lane(static_cast<int>(places_[i] % laneCount));
    point.pressed = !point.force.isZero(0);
    if (point.pressed) contacts.report(world, i);
    const double allowed = std::clamp(point.gap, -restingOverlap * point.size, 0.0);
    const double growth = (allowed - point.gap) * std::min(dt / liningTime, 0.2);
    point.lining =
        static_cast<float>(std::clamp(point.lining + growth, 0.0, thickestLining * point.size));
  }
  for (RigidBody& body : world.bodies) {
    if (body.fixed) continue;
    const HeapBody& solved = bodies_[body.id];
    const Pushes& pushes = pushes_[body.id];
    body.force = body.torque = Vec3::Zero();
    if (pushes.wasTouched) {
      body.velocity = vectorOf(solved.velocity);
      body.angularVelocity = vectorOf(solved.spin);
      body.position += vectorOf(solved.shift);
      turnTo(body, exponential(vectorOf(solved.turn)) * body.rotation);
      continue;
    }
    // What flies free keeps its double precision, and its true spin.
    const auto halfKick = [&] {
      body.velocity += heapSubsteps / 2.0 * vectorOf(pushes.linear);
      body.angularVelocity += heapSubsteps / 2.0 * vectorOf(pushes.angular);
    };
    halfKick();
    positionUpdate(body, dt);
    halfKick();
  }
}

}  // namespace tumble::rigid
