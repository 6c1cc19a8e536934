#include "base/geometry/surfaces.hpp"

#include <algorithm>
#include <numbers>

#include "base/physics/figures.hpp"

namespace tumble {

Surface smoothSurface(const TriangleMesh& mesh) {
  Surface surface{{}, mesh.triangles};
  for (const Vec3& vertex : mesh.vertices) addVertex(surface, vertex);
  return surface;
}

Surface facetedSurface(const TriangleMesh& mesh, double smoothAbove) {
  // Only a vertex's latest copies are looked at, as the tip of a cone may have very many.
  constexpr std::size_t mostCompared = 16;
  Surface surface;
  std::vector<std::vector<std::pair<Vec3, std::size_t>>> copies(mesh.vertices.size());
  for (auto triangle : mesh.triangles) {
    const Vec3& a = mesh.vertices[triangle[0]];
    const Vec3 normal =
        (mesh.vertices[triangle[1]] - a).cross(mesh.vertices[triangle[2]] - a).normalized();
    for (std::size_t& corner : triangle) {
      auto& known = copies[corner];
      if (known.size() > mostCompared) known.erase(known.begin());
      auto copy = std::find_if(known.begin(), known.end(), [&](const auto& each) {
        return each.first.dot(normal) > smoothAbove;
      });
      if (copy == known.end())
        copy = known.insert(copy, {normal, addVertex(surface, mesh.vertices[corner])});
      corner = copy->second;
    }
    surface.triangles.push_back(triangle);
  }
  return surface;
}

// It is a ball whose equator is there twice, and whose halves are drawn apart.
Surface capsuleSurface(double radius, double halfLength) {
  constexpr std::size_t quarter = 8;
  constexpr std::size_t around = 4 * quarter;
  const auto angle = [](std::size_t steps) {
    return std::numbers::pi / 2 * static_cast<double>(steps) / quarter;
  };
  TriangleMesh mesh;
  mesh.addGrid(around + 1, 2 * quarter + 2, [&](std::size_t i, std::size_t j) {
    const bool isUpper = j > quarter;
    const double rise = angle(isUpper ? j - 1 : j);
    const double girth = radius * std::sin(rise);
    return Vec3(girth * std::cos(angle(i)),
                (isUpper ? halfLength : -halfLength) - radius * std::cos(rise),
                girth * std::sin(angle(i)));
  });
  for (auto& triangle : mesh.triangles) {
    for (std::size_t& corner : triangle) corner -= corner % (around + 1) == around ? around : 0;
  }
  return smoothSurface(mesh);
}

}  // namespace tumble
