// The surfaces by which capsules, hulls and obstacles are drawn and exported.
#pragma once

#include <map>

#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble::rigid {

class ShapeModels {
 public:
  /// Null for a sphere, a box or a plane. Bodies of one shape share a surface.
  std::shared_ptr<const Surface> surfaceOf(const SceneBody& entry);

 private:
  std::map<std::tuple<const Shape::Hull*, double, double>, std::shared_ptr<const Surface>> made_;
};

/// The entry with `surface`, where `body` is now. `index` is its place in the scene.
Model modelOf(const SceneBody& entry, std::size_t index, const RigidBody& body,
              std::shared_ptr<const Surface> surface);

}  // namespace tumble::rigid
