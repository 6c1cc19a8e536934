#include "base/graphics/passes/facets.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <tuple>

namespace tumble::graphics {
namespace {

using Corners = std::array<std::size_t, 3>;

glm::vec3 vertexOf(const Surface& surface, std::size_t index) {
  return glm::make_vec3(surface.vertices[index].data());
}

/// Along the normal, and twice as long as the area.
glm::vec3 areaVector(const Surface& surface, const Corners& corners) {
  const glm::vec3 first = vertexOf(surface, corners[0]);
  return glm::cross(vertexOf(surface, corners[1]) - first, vertexOf(surface, corners[2]) - first);
}

/// Those with three real corners and an area.
std::vector<Corners> soundTriangles(const Surface& surface) {
  std::vector<Corners> triangles = surface.triangles;
  std::erase_if(triangles, [&](const Corners& corners) {
    return std::ranges::max(corners) >= surface.vertices.size() ||
           !std::isnormal(glm::length(areaVector(surface, corners)));
  });
  return triangles;
}

/// An edge as one of its triangles has it.
struct TriangleSide {
  std::size_t low, high;
  bool facesEye;
};

/// Sides of the same edge come together.
std::vector<TriangleSide> sortedSides(const Surface& surface, const View& view) {
  std::vector<TriangleSide> sides;
  for (const Corners& corners : soundTriangles(surface)) {
    const bool facesEye =
        glm::dot(areaVector(surface, corners), view.eye - vertexOf(surface, corners[0])) > 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % 3]);
      sides.push_back({low, high, facesEye});
    }
  }
  std::sort(sides.begin(), sides.end(), [](const TriangleSide& a, const TriangleSide& b) {
    return std::tie(a.low, a.high) < std::tie(b.low, b.high);
  });
  return sides;
}

void traceEdges(const Surface& surface, const View& view, bool onlyOutline, Pen& pen) {
  const std::vector<TriangleSide> sides = sortedSides(surface, view);
  const glm::vec3 ink = 0.7F * displayable(surface.colour);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const TriangleSide& side = sides[i];
    const bool shared =
        i + 1 < sides.size() && sides[i + 1].low == side.low && sides[i + 1].high == side.high;
    if (shared) ++i;
    if (onlyOutline && shared && sides[i].facesEye == side.facesEye) continue;
    pen.line(vertexOf(surface, side.low), vertexOf(surface, side.high), ink, 0.7F);
  }
}

}  // namespace

void addFacets(const Surface& surface, const View& view, std::vector<Facet>& facets, Pen& outline) {
  const std::vector<Corners> triangles = soundTriangles(surface);
  // A vertex's normal is the mean of its triangles', by area.
  std::vector<glm::vec3> sums(surface.vertices.size(), glm::vec3(0));
  for (const Corners& corners : triangles) {
    for (const std::size_t index : corners) sums[index] += areaVector(surface, corners);
  }
  const glm::vec4 colour(displayable(surface.colour), 0);
  for (const Corners& corners : triangles) {
    const glm::vec3 origin = vertexOf(surface, corners[0]);
    const glm::vec3 normal = glm::normalize(areaVector(surface, corners));
    const glm::mat4x3 placed(vertexOf(surface, corners[1]) - origin,
                             vertexOf(surface, corners[2]) - origin, normal, origin);
    Facet& facet = facets.emplace_back(Facet{{glm::mat4(placed), colour, colour}, {}});
    for (std::size_t i = 0; i < 3; ++i) {
      const glm::vec3 sum = sums[corners[i]];
      facet.normals[i] = {glm::dot(sum, normal) > 0 ? glm::normalize(sum) : normal, 0};
    }
  }
  traceEdges(surface, view, /*onlyOutline=*/true, outline);
}

void traceSurface(const Surface& surface, const View& view, Pen& pen) {
  traceEdges(surface, view, /*onlyOutline=*/false, pen);
}

std::optional<Solid> shadowBounds(const std::vector<Facet>& facets, const VisiblePlane& plane,
                                  const View& view) {
  const float elevation = glm::dot(view.sun, plane.normal);
  if (facets.empty() || elevation < 0.08F) return {};  // as for solids, a lower sun casts none
  const glm::mat2x3 tangents(plane.tangent, glm::cross(plane.tangent, plane.normal));
  glm::vec2 low(INFINITY);
  glm::vec2 high(-INFINITY);
  for (const Facet& facet : facets) {
    const glm::mat4x3 placed(facet.triangle.worldFromFigure);
    for (const glm::vec3 corner : {placed[3], placed[3] + placed[0], placed[3] + placed[1]}) {
      const glm::vec3 offset = corner - plane.point;
      const glm::vec2 slid =
          (offset - glm::dot(offset, plane.normal) / elevation * view.sun) * tangents;
      low = glm::min(low, slid);
      high = glm::max(high, slid);
    }
  }
  const glm::vec2 reach = (high - low) / 2.0F + 0.01F * view.sceneScale;
  const glm::mat4x3 rectangle(reach.x * tangents[0], reach.y * tangents[1], plane.normal,
                              plane.point + tangents * ((low + high) / 2.0F));
  return Solid{glm::mat4(rectangle), {}, {}};
}

}  // namespace tumble::graphics
