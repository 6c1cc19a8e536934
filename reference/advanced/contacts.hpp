// The contacts of a world, kept from step to step with the forces that they carry.
#pragma once

#include "backstop.hpp"
#include "constraint.hpp"
#include "neighbours.hpp"

namespace tumble::rigid {

constexpr double skinShare = 0.015;  // of a body's size
// Two polyhedra keep their points until they have moved by this share of the smaller one's size,
// or five times as far in a heap.
constexpr double hardlyMoved = 0.005;

inline double swingOf(const RigidBody& body, double dt) {
  if (body.shape.kind() == Shape::Kind::Sphere) return 0;
  return dt * body.angularVelocity.norm() * body.shape.halfSizes().norm();
}

// Left to itself a vector doubles, and a crowd could hold twice the memory that it needs.
template <class T>
void makeRoom(std::vector<T>& items, std::size_t size) {
  if (size > items.capacity()) items.reserve(size + size / 16 + 8);
}

struct ContactPoint {
  Vec3 force;  ///< where the next solve starts from
  double gap;
  double size;  ///< of the smaller body
  double restitution;
  bool pressed;      ///< whether the last solve pushed here
  float lining = 0;  ///< in a heap: it acts as if the bodies were this much thicker, in m
};

/// There is a point wherever two bodies touch, or might within a step. One that is still open has
/// no effect until they would cross its gap, so nothing can pass through (speculative contact).
class ContactSet {
 public:
  std::vector<ContactPoint> points;
  std::vector<Constraint> constraints;  ///< one for each point

  /// Finds the points for the next `dt`. The movers must have been weighed. The constraints lack
  /// their masses.
  void survey(World& world, const Movers& movers, double dt) {
    track(world, dt);
    neighbours_.update(world, paths_);
    std::swap(points, previous_);
    std::swap(anchors_, previousAnchors_);
    points.clear();
    anchors_.clear();
    constraints.clear();
    for (NearPair& pair : neighbours_.pairs) update(pair, movers);
  }

  /// Whether a body has entered or been moved since the survey, or would now stray from the path
  /// that was surveyed by more than `share` of its size. One that merely slows down stays on it.
  bool isStale(const World& world, double dt, double share) const {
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

  /// Bodies and near pairs, which is what the time of a survey grows with.
  double workload() const { return static_cast<double>(paths_.size() + neighbours_.pairs.size()); }

  /// Among this many, sweeps leave errors that would pass for blows. So a point that already bears
  /// a load does not bounce, and takes no part in others' bounces.
  bool isHeap() const { return workload() > 500; }

  /// For each body, how many others are near it, on average.
  double crowding() const {
    return 2 * static_cast<double>(neighbours_.pairs.size()) /
           static_cast<double>(paths_.size() + 1);
  }

  bool hasMesh() const {
    return std::any_of(walls_.begin(), walls_.end(),
                       [&](BodyId id) { return paths_[id].solid.mesh != nullptr; });
  }

  /// Call it when the bodies have moved on from where they were surveyed.
  void applyBackstop(World& world) const {
    if (walls_.empty() || !world.collisions) return;
    const auto keepOut = [&](BodyId id, BodyId wall) {
      if (isWall(paths_[wall]))
        keepOnItsSide(world.bodies[id], paths_[id].solid, paths_[wall].solid);
    };
    for (const NearPair& pair : neighbours_.pairs) {
      keepOut(pair.a, pair.b);
      keepOut(pair.b, pair.a);
    }
    for (const RigidBody& body : world.bodies) {
      if (body.fixed || !neighbours_.hasLeftItsRoom(body)) continue;
      for (const BodyId wall : walls_) keepOut(body.id, wall);
    }
  }

  /// The furthest that a body will go in this step, in its own sizes.
  double haste() const {
    double most = 0;
    for (const Path& path : paths_) most = std::max(most, path.reach / path.solid.size);
    return most;
  }

  /// Tells the scene's script of a point, if it listens.
  void report(const World& world, std::size_t point) const {
    const Constraint& c = constraints[point];
    if (world.onContact)
      world.onContact({paths_[c.a].solid.centre + c.armA, c.normal, -points[point].gap, c.a, c.b});
  }

 private:
  /// Of one of a pair's several points: its two ends in their own bodies' spaces, and its normal in
  /// b's.
  struct Anchors {
    Vec3 inA, inB, normalInB;
  };

  // Only what is fixed has no skin.
  static bool isWall(const Path& path) {
    return path.skin == 0 && (path.solid.isPolyhedron() || path.solid.mesh != nullptr);
  }

  void track(const World& world, double dt) {
    makeRoom(paths_, world.bodies.size());
    walls_.clear();
    const double fall = world.gravity.norm() * dt * dt / 2;
    for (const RigidBody& body : world.bodies) {
      Path path{.travel = dt * body.velocity,
                .swing = swingOf(body, dt),
                .friction = body.friction,
                .restitution = body.restitution,
                .solid = Solid(body)};
      path.reach = path.travel.norm() + path.swing;
      if (!body.fixed) path.skin = skinShare * path.solid.size + fall;
      if (body.id == paths_.size()) paths_.push_back(path);
      const Path& last = paths_[body.id];
      path.odometer = last.odometer + (path.solid.centre - last.solid.centre).norm();
      if (path.solid.hasCorners()) {
        path.odometer += (path.solid.axes - last.solid.axes).norm() * path.solid.half.norm();
      }
      paths_[body.id] = path;
      if (isWall(path)) walls_.push_back(body.id);
    }
  }

  void update(NearPair& pair, const Movers& movers) {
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
    // What is round rolls away from its points.
    const bool mayFollow =
        a.solid.isPolyhedron() && (b.solid.isPolyhedron() || b.solid.mesh != nullptr);
    if (mayFollow && moved < (isHeap() ? 5 : 1) * hardlyMoved * size && margin < 2 * skin) {
      follow(pair);
    } else {
      retest(pair, margin);
    }

    const std::size_t first = points.size();
    for (const Touch& touch : touches_) add(pair, touch, movers);
    inheritForces(pair, first);
    pair.first = static_cast<std::uint32_t>(first);
    pair.count = static_cast<std::uint32_t>(touches_.size());
  }

  void add(const NearPair& pair, const Touch& touch, const Movers& movers) {
    const Path& pathA = paths_[pair.a];
    const Path& pathB = paths_[pair.b];
    const Solid& a = pathA.solid;
    const Solid& b = pathB.solid;
    makeRoom(constraints, points.size() + 1);
    makeRoom(points, points.size() + 1);
    // A ball and a fixed body meet on the ball's surface, whatever the gap.
    const auto isFixed = [&](BodyId id) { return movers.all[id].inverseMass == 0; };
    const double towardsB = isFixed(pair.b) ? 0 : isFixed(pair.a) ? 1 : 0.5;
    const Vec3 place = touch.onA - towardsB * touch.gap * touch.normal;
    constraints.push_back({pair.a, pair.b, place - a.centre, place - b.centre, touch.normal});
    constraints.back().friction = std::max(pathA.friction, pathB.friction);
    points.push_back({Vec3::Zero(), touch.gap, std::min(a.size, b.size),
                      std::min(pathA.restitution, pathB.restitution), false});
    if (!a.hasCorners() && b.mesh == nullptr) return;
    makeRoom(anchors_, points.size());
    anchors_.resize(points.size() - 1);
    // A ball rolls under its points, so they are known by their normals.
    anchors_.push_back({a.hasCorners() ? a.localFromWorld(touch.onA) : touch.normal,
                        b.localFromWorld(touch.onB()), b.axes.transpose() * touch.normal});
  }

  void retest(NearPair& pair, double margin) {
    const Path& a = paths_[pair.a];
    const Path& b = paths_[pair.b];
    pair.distance = findTouches(a.solid, b.solid, margin, a.travel - b.travel, touches_);
    pair.odometers = a.odometer + b.odometer;
    if (b.solid.mesh != nullptr) return;  // one triangle can turn a body towards another
    // Either body may be stopped by a third, so only its own approach counts, and not their sum.
    std::erase_if(touches_, [&](const Touch& touch) {
      const double approach =
          std::max(0.0, -a.travel.dot(touch.normal)) + std::max(0.0, b.travel.dot(touch.normal));
      return touch.gap > a.skin + b.skin + a.swing + b.swing + approach;
    });
  }

  // Carries the last points along with their bodies.
  void follow(const NearPair& pair) {
    const Solid& a = paths_[pair.a].solid;
    const Solid& b = paths_[pair.b].solid;
    for (std::size_t i = pair.first; i < pair.first + pair.count; ++i) {
      const Vec3 onA = a.worldFromLocal(previousAnchors_[i].inA);
      const Vec3 normal = b.axes * previousAnchors_[i].normalInB;
      touches_.push_back(
          {onA, normal, normal.dot(onA - b.worldFromLocal(previousAnchors_[i].inB))});
    }
  }

  // Each of the pair's last points hands its force to the nearest of its new ones (warm starting).
  void inheritForces(const NearPair& pair, std::size_t first) {
    if (first == points.size()) return;
    for (std::size_t i = pair.first; i < pair.first + pair.count; ++i) {
      if (!previous_[i].pressed) continue;
      const auto distance = [&](std::size_t j) {
        return (anchors_[j].inA - previousAnchors_[i].inA).squaredNorm();
      };
      std::size_t heir = first;
      for (std::size_t j = first + 1; j < points.size(); ++j) {
        if (distance(j) < distance(heir)) heir = j;
      }
      points[heir].force += previous_[i].force;
      points[heir].pressed = true;
      points[heir].lining = std::max(points[heir].lining, previous_[i].lining);
      if (isHeap() && previous_[i].gap <= slopFor(previous_[i].size)) points[heir].restitution = 0;
    }
  }

  Neighbours neighbours_;
  std::vector<Path> paths_;
  std::vector<ContactPoint> previous_;
  std::vector<Anchors> anchors_, previousAnchors_;  ///< by point, as far as the last that has any
  std::vector<Touch> touches_;
  std::vector<BodyId> walls_;
};

}  // namespace tumble::rigid
