// Finds the few triangles of a mesh that are near a place: a hierarchy of bounding boxes.
#pragma once

#include <array>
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
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool meets = node.box.intersects(box);
      if (meets && node.size == 1) visit(node.triangle);
      i += meets ? 1 : node.size;
    }
  }

 private:
  struct Node {
    Eigen::AlignedBox3d box;
    std::size_t size = 1;  ///< of its subtree, which follows it in the list
    Corners triangle{};    ///< of a leaf
  };
  using Leaves = std::vector<Node>::iterator;

  void grow(Leaves first, Leaves last);

  std::vector<Node> nodes_;
};

}  // namespace framework
}  // namespace tumble
