#include "base/rigid-bodies/mesh.hpp"

#include <algorithm>

namespace tumble::rigid {

Shape::Mesh::Mesh(TriangleMesh tile, const Vec3& period) : period_(period) {
  shared_->bounds = tile.bounds();
  shared_->tile = std::move(tile);
}

std::vector<Triangle> Shape::Mesh::trianglesNear(const Eigen::AlignedBox3d& box) const {
  std::vector<Triangle> found;
  findTriangles(box, found);
  return found;
}

void Shape::Mesh::findTriangles(const Eigen::AlignedBox3d& box,
                                std::vector<Triangle>& found) const {
  found.clear();
  if (!mayMeet(box)) return;
  std::call_once(shared_->grown, [&] { shared_->tree.emplace(shared_->tile); });
  const std::vector<Vec3>& vertices = shared_->tile.vertices;
  const auto searchTile = [&](const Vec3& shift) {
    shared_->tree->forEachNear({box.min() - shift, box.max() - shift}, [&](const TriangleTree::
                                                                               Corners& at) {
      found.push_back({vertices[at[0]] + shift, vertices[at[1]] + shift, vertices[at[2]] + shift});
    });
  };
  if (period_.isZero(0)) {
    searchTile(Vec3::Zero());
  } else if (box.sizes().allFinite()) {
    // Only a run that has blown up asks for more tiles than this along one axis.
    constexpr double mostTiles = 256;
    const Eigen::Array3d period(period_.x(), 1, period_.z());
    const Eigen::Array3d first = ((box.min() - shared_->bounds.max()).array() / period).ceil();
    const Eigen::Array3d last = ((box.max() - shared_->bounds.min()).array() / period).floor();
    const Eigen::Array3i count = (last - first + 1).max(0).min(mostTiles).cast<int>();
    for (int j = 0; j < count.z(); ++j) {
      for (int i = 0; i < count.x(); ++i)
        searchTile(period_.cwiseProduct(first.matrix() + Vec3(i, 0, j)));
    }
  }
  shared_->handedOut.fetch_add(found.size(), std::memory_order_relaxed);
}

bool Shape::Mesh::mayMeet(const Eigen::AlignedBox3d& box) const {
  const Eigen::AlignedBox3d& bounds = shared_->bounds;
  if (period_.isZero(0)) return bounds.intersects(box);
  return box.min().y() <= bounds.max().y() && box.max().y() >= bounds.min().y();
}

const TriangleMesh& Shape::Mesh::tile() const {
  shared_->handedOut += shared_->tile.triangles.size();
  return shared_->tile;
}

}  // namespace tumble::rigid
