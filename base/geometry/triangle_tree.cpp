#include "base/geometry/triangle_tree.hpp"

#include <algorithm>

namespace tumble {

TriangleTree::TriangleTree(const std::vector<Vec3>& vertices,
                           const std::vector<Corners>& triangles) {
  std::vector<Node> leaves;
  for (const Corners& triangle : triangles) {
    const Vec3& a = vertices[triangle[0]];
    const Vec3& b = vertices[triangle[1]];
    const Vec3& c = vertices[triangle[2]];
    // Corners in one line leave a cross product of rounding errors, which gives no normal.
    if ((b - a).cross(c - a).norm() <= 1e-12 * (b - a).norm() * (c - a).norm()) continue;
    leaves.push_back({a.cwiseMin(b).cwiseMin(c).cast<float>(),
                      a.cwiseMax(b).cwiseMax(c).cast<float>(), 1,
                      static_cast<std::uint32_t>(triangles_.size())});
    triangles_.push_back(triangle);
  }
  nodes_.reserve(2 * leaves.size());
  if (!leaves.empty()) grow(leaves.begin(), leaves.end());
}

// Each node halves its triangles across the longest side of their box.
void TriangleTree::grow(Leaves first, Leaves last) {
  Node node = *first;
  for (auto leaf = first; leaf != last; ++leaf) {
    node.low = node.low.min(leaf->low);
    node.high = node.high.max(leaf->high);
  }
  node.size = 2 * static_cast<std::uint32_t>(last - first) - 1;
  nodes_.push_back(node);
  if (node.size == 1) return;

  Eigen::Index axis = 0;
  (node.high - node.low).maxCoeff(&axis);
  const auto middle = first + (last - first) / 2;
  std::nth_element(first, middle, last, [axis](const Node& a, const Node& b) {
    return a.low[axis] + a.high[axis] < b.low[axis] + b.high[axis];
  });
  grow(first, middle);
  grow(middle, last);
}

}  // namespace tumble
