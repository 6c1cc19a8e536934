// A scene of chains and their targets, as plain data.
#pragma once

#include <algorithm>

#include "base/ik/chain.hpp"
#include "base/link/fields.hpp"
#include "base/link/scene_outline.hpp"

namespace tumble::ik {
inline namespace framework {

/// Runs through its waypoints, easing in and out of each, and circles that path.
struct Target {
  std::vector<Vec3> path{Vec3::Zero()};  ///< time, x and y, with rising times
  Vec2 orbit = Vec2::Zero();             ///< its offset from the path at time 0
  double rate = 0;                       ///< at which that offset turns, in rad/s

  Vec2 at(double time) const {
    Vec2 centre = path.front().tail<2>();
    for (std::size_t i = 1; i < path.size() && path[i - 1][0] < time; ++i) {
      const double s = std::min(1.0, (time - path[i - 1][0]) / (path[i][0] - path[i - 1][0]));
      centre += s * s * (3 - 2 * s) * (path[i] - path[i - 1]).tail<2>();
    }
    return centre + Eigen::Rotation2Dd(rate * time) * orbit;
  }
};

enum class Solver { None, TwoLink, Limited, Track, Ccd };

/// A chain, and what moves it.
struct Rig {
  Chain chain;
  Solver solver = Solver::None;
  std::size_t target = 0;
  double turnRate = 4;  ///< for `track`, in rad/s
  Descent descent{};
  bool fromRest = false;  ///< each step starts from the scene's angles, not from the last step's
  bool attached = false;
  std::size_t parent = 0;  ///< an earlier rig, if it is attached

  /// With no solver, each bone swings by this much about its angle.
  std::vector<double> swings{};
  double period = 2;
};

/// One side of a bone's outline, from its start to its tip: the distance along it and the half
/// width, both as shares of its length.
using Profile = std::vector<Vec2>;

/// The cast is the targets, and then the bones of each rig. A bone is a box along its own x.
struct Scene : SceneOutline {
  std::vector<Target> targets;
  std::vector<Rig> rigs;

  std::vector<Profile> profiles;  ///< of each bone
  bool showsLimits = true;

  /// Call it before any rig is added.
  void addTarget(const std::string& name, const Target& target, const Colour& colour) {
    addActor(name, inSpace(target.at(0)), 0.04, 1, colour);
    targets.push_back(target);
  }

  /// Where its bones start is for the solution to say, so the cast has them at the root. They have
  /// a mass, so that the mouse may take hold of them, if they follow a target.
  void addRig(const std::string& name, Rig rig, const Colour& colour) {
    for (std::size_t i = 0; const Bone& bone : rig.chain.bones) {
      Actor& actor = addActor(name + "." + std::to_string(i++), inSpace(rig.chain.root),
                              0.1 * bone.length, rig.solver == Solver::None ? 0 : 1, colour);
      actor.shape = Figure::Kind::Box;
      actor.halfSizes[0] = bone.length / 2;
      profiles.push_back({{0, 0}, {0.15, 0.1}, {1, 0}});
    }
    rig.swings.resize(rig.chain.bones.size());
    rigs.push_back(std::move(rig));
  }

  /// The place in the cast of a rig's first bone.
  std::size_t firstBone(std::size_t rig) const {
    std::size_t place = targets.size();
    for (std::size_t i = 0; i < rig; ++i) place += rigs[i].chain.bones.size();
    return place;
  }

  /// The space that the chains can reach.
  Eigen::AlignedBox3d bounds() const {
    Eigen::AlignedBox3d box;
    for (const Rig& rig : rigs) {
      const Vec2 reach = Vec2::Constant(0.6 * rig.chain.reach());
      box.extend(inSpace(rig.chain.root - reach)).extend(inSpace(rig.chain.root + reach));
    }
    return box;
  }
};

}  // namespace framework
}  // namespace tumble::ik

namespace tumble {

TUMBLE_FIELDS(ik::Bone, it.length, it.angle, it.lower, it.upper);
TUMBLE_FIELDS(ik::Chain, it.root, it.heading, it.bones, it.bend);
TUMBLE_FIELDS(ik::Descent, it.damping, it.maxSweeps, it.tolerance);
TUMBLE_FIELDS(ik::Target, it.path, it.orbit, it.rate);
TUMBLE_FIELDS(ik::Rig, it.chain, it.solver, it.target, it.turnRate, it.descent, it.fromRest,
              it.attached, it.parent, it.swings, it.period);
TUMBLE_FIELDS(ik::Scene, it.staging.dt, it.targets, it.rigs);

}  // namespace tumble
