#include "contacts.hpp"

namespace tumble::rigid {
namespace {

constexpr double skinShare = 0.015;  // of a body's size
// Two boxes keep their points until they have moved by this share of the smaller one's size.
constexpr double hardlyMoved = 0.005;

bool isBox(const Path& path) {
  return path.solid.kind == Shape::Kind::Box;
}

double swingOf(const RigidBody& body, double dt) {
  if (body.shape.kind() != Shape::Kind::Box) return 0;
  return dt * body.angularVelocity.norm() * body.shape.halfSizes().norm();
}

}  // namespace

void ContactSet::track(const World& world, double dt) {
  const double fall = world.gravity.norm() * dt * dt / 2;
  for (const RigidBody& body : world.bodies) {
    Path path{Solid(body), dt * body.velocity, swingOf(body, dt), 0, 0, 0};
    path.reach = path.travel.norm() + path.swing;
    if (!body.fixed) {
      path.skin = skinShare * path.solid.size + fall;
    }
    if (body.id == paths_.size()) paths_.push_back(path);
    const Path& last = paths_[body.id];
    path.odometer = last.odometer + (path.solid.centre - last.solid.centre).norm();
    if (isBox(path)) {
      path.odometer += (path.solid.axes - last.solid.axes).norm() * path.solid.half.norm();
    }
    paths_[body.id] = path;
  }
}

// A body that merely slows down stays on its path.
bool ContactSet::isStale(const World& world, double dt, double share) const {
  if (paths_.size() != world.bodies.size()) return true;
  return std::any_of(world.bodies.begin(), world.bodies.end(), [&](const RigidBody& body) {
    const Path& path = paths_[body.id];
    const Vec3 travel = dt * body.velocity;
    const double along = travel.dot(path.travel) / (path.travel.squaredNorm() + 1e-300);
    const double stray = (travel - std::clamp(along, 0.0, 1.0) * path.travel).norm() +
                         std::max(0.0, swingOf(body, dt) - path.swing);
    return body.position != path.solid.centre ||
           stray > std::max(path.skin, share * path.solid.size);
  });
}

void ContactSet::survey(World& world, const Movers& movers, double dt) {
  track(world, dt);
  neighbours_.update(world, paths_);
  std::swap(points, previous_);
  points.clear();
  constraints.clear();
  for (NearPair& pair : neighbours_.pairs) update(pair, world, movers);
}

void ContactSet::update(NearPair& pair, const World& world, const Movers& movers) {
  const Path& a = paths_[pair.a];
  const Path& b = paths_[pair.b];
  const double skin = a.skin + b.skin;
  const double margin = skin + a.reach + b.reach;
  const double moved = a.odometer + b.odometer - pair.odometers;
  if (pair.distance - moved > margin) {
    pair.count = 0;
    return;
  }
  const double size = std::min(a.solid.size, b.solid.size);
  touches_.clear();
  if (isBox(b) && moved < hardlyMoved * size && margin < 1.5 * skin) {
    follow(pair);
  } else {
    retest(pair, margin);
  }

  const RigidBody& bodyA = world.bodies[pair.a];
  const RigidBody& bodyB = world.bodies[pair.b];
  const std::size_t first = points.size();
  for (const Touch& touch : touches_) {
    // A ball and a fixed body meet on the ball's surface, whatever the gap.
    const double towardsB = bodyB.fixed ? 0 : bodyA.fixed ? 1 : 0.5;
    const Vec3 place = touch.onA - towardsB * touch.gap * touch.normal;
    constraints.push_back(movers.connect(bodyA, bodyB, place, touch.normal));

    ContactPoint& point = points.emplace_back();
    point.pressed = false;
    point.force.setZero();
    point.gap = touch.gap;
    point.size = size;
    point.restitution = std::min(bodyA.restitution, bodyB.restitution);
    if (!isBox(a)) continue;
    point.inA = a.solid.localFromWorld(touch.onA);
    point.inB = b.solid.localFromWorld(touch.onB());
    point.normalInB = b.solid.axes.transpose() * touch.normal;
  }
  inheritForces(pair, first);
  pair.first = static_cast<std::uint32_t>(first);
  pair.count = static_cast<std::uint32_t>(touches_.size());
}

void ContactSet::retest(NearPair& pair, double margin) {
  const Path& a = paths_[pair.a];
  const Path& b = paths_[pair.b];
  pair.distance = findTouches(a.solid, b.solid, margin, a.travel - b.travel, touches_);
  pair.odometers = a.odometer + b.odometer;
  // Either body may be stopped by a third, so only its own approach counts, and not their sum.
  std::erase_if(touches_, [&](const Touch& touch) {
    const double approach =
        std::max(0.0, -a.travel.dot(touch.normal)) + std::max(0.0, b.travel.dot(touch.normal));
    return touch.gap > a.skin + b.skin + a.swing + b.swing + approach;
  });
}

// Carries the last points along with their bodies.
void ContactSet::follow(const NearPair& pair) {
  const Solid& a = paths_[pair.a].solid;
  const Solid& b = paths_[pair.b].solid;
  for (std::size_t i = pair.first; i < pair.first + pair.count; ++i) {
    const Vec3 onA = a.worldFromLocal(previous_[i].inA);
    const Vec3 normal = b.axes * previous_[i].normalInB;
    touches_.push_back({onA, normal, normal.dot(onA - b.worldFromLocal(previous_[i].inB))});
  }
}

// Each of the pair's last points hands its force to the nearest of its new ones (warm starting).
void ContactSet::inheritForces(const NearPair& pair, std::size_t first) {
  if (first == points.size()) return;
  for (std::size_t i = pair.first; i < pair.first + pair.count; ++i) {
    const ContactPoint& old = previous_[i];
    if (!old.pressed) continue;
    const auto isNearer = [&](const ContactPoint& p, const ContactPoint& q) {
      return (p.inA - old.inA).squaredNorm() < (q.inA - old.inA).squaredNorm();
    };
    ContactPoint& heir = *std::min_element(points.begin() + static_cast<std::ptrdiff_t>(first),
                                           points.end(), isNearer);
    heir.force += old.force;
    heir.pressed = true;
  }
}

}  // namespace tumble::rigid
