// An obstacle: a mesh, a terrain or a level. It never moves, and everything here is in world space.
// Its triangles form a thin shell that is solid from both sides, and need not be closed.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "base/geometry/triangle_mesh.hpp"
#include "base/geometry/triangle_tree.hpp"
#include "base/rigid-bodies/shape.hpp"

namespace tumble::rigid {
inline namespace framework {

/// It always has some area. The order of its corners means nothing.
struct Triangle {
  Vec3 a, b, c;
};

}  // namespace framework

class Shape::Mesh {
 public:
  /// Unless `period` is zero, the triangles repeat without end along x and z.
  explicit Mesh(TriangleMesh tile = {}, const Vec3& period = Vec3::Zero());

  /// The triangles whose bounding boxes meet `box`. A tree of boxes finds them in a time that grows
  /// only with the logarithm of the mesh's size.
  std::vector<Triangle> trianglesNear(const Eigen::AlignedBox3d& box) const;

  /// The same, into a list that is used again.
  void findTriangles(const Eigen::AlignedBox3d& box, std::vector<Triangle>& found) const;

  bool mayMeet(const Eigen::AlignedBox3d& box) const;

  // The rest is for the framework.

  const TriangleMesh& tile() const;
  const Vec3& period() const { return period_; }
  /// How many triangles it has handed out.
  std::size_t handedOut() const { return shared_->handedOut; }

 private:
  /// Copies of a mesh share this. The tree is grown when it is first needed.
  struct Shared {
    TriangleMesh tile;
    Eigen::AlignedBox3d bounds;
    std::once_flag grown;
    std::optional<TriangleTree> tree;
    std::atomic<std::size_t> handedOut = 0;
  };

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  Vec3 period_;
};

using Mesh = Shape::Mesh;

}  // namespace tumble::rigid
