// Finds the few triangles of a mesh that are near a place: a hierarchy of bounding boxes.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/physics/math.hpp"

namespace tumble {
inline namespace framework {

class TriangleTree {
 public:
  using Corners = std::array<std::size_t, 3>;

  /// Of anything with `vertices` and `triangles`. Triangles with no area are left out.
  explicit TriangleTree(const auto& mesh) : TriangleTree(mesh.vertices, mesh.triangles) {}
  TriangleTree(const std::vector<Vec3>& vertices, const std::vector<Corners>& triangles);

  /// Calls `visit` with the corners of each triangle whose bounding box meets `box`.
  template <class Visit>
  void forEachNear(const Eigen::AlignedBox3d& box, const Visit& visit) const {
    if (box.sizes().hasNaN()) return;
    // Rounding keeps the order of numbers, so boxes that meet still do in single precision.
    const Eigen::Array3f low = box.min().cast<float>(), high = box.max().cast<float>();
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool meets = (node.high.min(high) - node.low.max(low)).minCoeff() >= 0;
      if (meets && node.size == 1) visit(triangles_[node.triangle]);
      i += meets ? 1 : node.size;
    }
  }

 private:
  /// It is small, so that a search stays in the cache.
  struct Node {
    Eigen::Array3f low, high;
    std::uint32_t size = 1;      ///< of its subtree, which follows it in the list
    std::uint32_t triangle = 0;  ///< of a leaf
  };
  using Leaves = std::vector<Node>::iterator;

  void grow(Leaves first, Leaves last);

  std::vector<Node> nodes_;
  std::vector<Corners> triangles_;
};

}  // namespace framework
}  // namespace tumble
