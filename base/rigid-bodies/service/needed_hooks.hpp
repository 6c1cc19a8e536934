// A solution that lacks the hooks for a kind of shape may not know that kind, and could take it for
// a box. So a scene with such a shape does not start.
#pragma once

#include <set>

#include "base/rigid-bodies/rigid_body.hpp"

namespace tumble::rigid {
inline namespace framework {

class NeededHooks {
 public:
  /// Call it for each body of a scene. Throws SceneStopped.
  void require(const RigidBody& body, bool collisions);

 private:
  std::set<Shape::Kind> seen_, moving_;
};

}  // namespace framework
}  // namespace tumble::rigid
