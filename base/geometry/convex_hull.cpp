#include <libqhull_r/qhull_ra.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>

#include "base/geometry/polyhedron.hpp"
#include "base/input/input_error.hpp"

namespace tumble {
inline namespace framework {
namespace {

constexpr std::size_t mostHullPoints = 20'000;

void releaseQhull(qhT* qh) {
  int pieces = 0, bytes = 0;
  qh_freeqhull(qh, 0);
  qh_memfreeshort(qh, &pieces, &bytes);
}

/// Its corners are places in the list of points.
Polyhedron::Face faceOfFacet(qhT* qh, facetT* facet) {
  Polyhedron::Face face{Vec3(facet->normal), {}};
  setT* ring = qh_facet3vertex(qh, facet);
  for (int i = qh_setsize(qh, ring); i-- > 0;) {
    pointT* point = SETelemt_(ring, i, vertexT)->point;
    face.corners.push_back(static_cast<std::size_t>(qh_pointid(qh, point)));
  }
  qh_settempfree(qh, &ring);
  return face;
}

/// None if the points span no volume.
std::vector<Polyhedron::Face> facesAround(std::vector<Vec3> points) {
  Eigen::AlignedBox3d box;
  for (const Vec3& point : points) box.extend(point);
  // A file rounds its numbers, which must not split a flat face in two.
  std::string options = fmt::format("qhull Q12 C-{:g}", 1e-6 * box.diagonal().norm());
  const std::unique_ptr<FILE, int (*)(FILE*)> nowhere(std::fopen("/dev/null", "w"), std::fclose);
  const auto state = std::make_unique<qhT>();
  qh_zero(state.get(), nowhere.get());
  const std::unique_ptr<qhT, void (*)(qhT*)> qh(state.get(), releaseQhull);
  std::vector<Polyhedron::Face> faces;
  if (qh_new_qhull(qh.get(), 3, static_cast<int>(points.size()), points[0].data(), 0,
                   options.data(), nullptr, nowhere.get()) != 0) {
    return faces;
  }
  for (facetT* facet = qh->facet_list; facet->next != nullptr; facet = facet->next) {
    faces.push_back(faceOfFacet(qh.get(), facet));
  }
  return faces;
}

/// The solid is a sum of tetrahedra, from one of its vertices to each triangle.
Vec3 centroidOf(const TriangleMesh& mesh) {
  const Vec3& apex = mesh.vertices[0];
  Vec3 moment = Vec3::Zero();
  double volume = 0;
  for (const auto& [i, j, k] : mesh.triangles) {
    const Vec3 a = mesh.vertices[i] - apex, b = mesh.vertices[j] - apex,
               c = mesh.vertices[k] - apex;
    const double share = a.dot(b.cross(c));
    volume += share;
    moment += share * (a + b + c) / 4;
  }
  return apex + moment / volume;
}

}  // namespace

Polyhedron convexHull(std::vector<Vec3> points, const std::string& name) {
  if (points.size() < 4 || points.size() > mostHullPoints) {
    throw InputError("{}: a hull needs from 4 to {} vertices, and this has {}", name,
                     mostHullPoints, points.size());
  }
  Polyhedron hull{{}, facesAround(points)};
  if (hull.faces.empty())
    throw InputError("{}: the vertices lie in one plane, so their hull has no volume", name);

  std::map<std::size_t, std::size_t> vertexOfPoint;
  for (auto& [normal, corners] : hull.faces) {
    Vec3 area = Vec3::Zero();
    for (std::size_t i = 2; i < corners.size(); ++i) {
      const Vec3& first = points[corners[0]];
      area += (points[corners[i - 1]] - first).cross(points[corners[i]] - first);
    }
    if (area.dot(normal) < 0) std::reverse(corners.begin(), corners.end());
    for (std::size_t& corner : corners) {
      const auto [entry, isNew] = vertexOfPoint.emplace(corner, hull.vertices.size());
      if (isNew) hull.vertices.push_back(points[corner]);
      corner = entry->second;
    }
  }
  const Vec3 centre = centroidOf(hull.triangulated());
  for (Vec3& vertex : hull.vertices) vertex -= centre;
  return hull;
}

}  // namespace framework
}  // namespace tumble
