#include "base/graphics/passes/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace tumble::graphics {
namespace {

/// False for NaN, and for numbers so far beyond the scene that products of them would overflow.
bool isWithinReach(const Figure& figure, const View& view) {
  const float limit = 1e5F * view.sceneScale + glm::length(view.eye);
  return std::all_of(figure.worldFromFigure.begin(), figure.worldFromFigure.end(),
                     [limit](float number) { return std::abs(number) < limit; });
}

/// The colour with each part brought within 0 and 1.
glm::vec3 displayable(const Colour& colour) {
  const auto channel = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; };
  return {channel(colour[0]), channel(colour[1]), channel(colour[2])};
}

float longestAxis(const glm::mat3& axes) {
  return std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
}

/// Gives a flat figure a trace of thickness, so that its transform has an inverse.
glm::mat4 thickened(const Figure& figure) {
  glm::mat4 worldFromFigure(columnsOf(figure));
  if (figure.kind == Figure::Kind::Triangle) worldFromFigure[2] = glm::vec4(0);
  const glm::mat3 axes(worldFromFigure);
  const float trace = 1e-4F * longestAxis(axes);
  for (int i = 0; i < 3; ++i) {
    if (glm::length(axes[i]) >= trace) continue;
    const glm::vec3 normal = glm::normalize(glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
    worldFromFigure[i] = glm::vec4(trace * normal, 0);
  }
  return worldFromFigure;
}

glm::vec3 vertexOf(const Surface& surface, std::size_t index) {
  return glm::make_vec3(surface.vertices[index].data());
}

struct SurfaceTriangle {
  std::array<std::size_t, 3> corners;
  glm::mat4x3 placed;  ///< its z axis is along the normal, and twice as long as the area
};

/// Those with three real corners and an area.
std::vector<SurfaceTriangle> soundTriangles(const Surface& surface) {
  std::vector<SurfaceTriangle> triangles;
  for (const auto& corners : surface.triangles) {
    if (std::ranges::max(corners) >= surface.vertices.size()) continue;
    const glm::vec3 origin = vertexOf(surface, corners[0]);
    const glm::vec3 x = vertexOf(surface, corners[1]) - origin;
    const glm::vec3 y = vertexOf(surface, corners[2]) - origin;
    const glm::vec3 z = glm::cross(x, y);
    if (std::isnormal(glm::length(z))) triangles.push_back({corners, {x, y, z, origin}});
  }
  return triangles;
}

/// Every edge, or just those on the rim and the silhouette.
void traceEdges(const Surface& surface, const std::vector<SurfaceTriangle>& triangles,
                glm::vec3 eye, bool onlyOutline, Pen& pen) {
  // The sides of all triangles, sorted so that those of one edge come together.
  std::vector<std::tuple<std::size_t, std::size_t, bool>> sides;
  for (const auto& [corners, placed] : triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % 3]);
      sides.emplace_back(low, high, glm::dot(placed[2], eye - placed[3]) > 0);
    }
  }
  std::sort(sides.begin(), sides.end());
  const glm::vec3 ink = 0.7F * displayable(surface.colour);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const auto [low, high, facesEye] = sides[i];
    const bool shared = i + 1 < sides.size() && sides[i + 1] <= std::tuple(low, high, true);
    if (shared) ++i;
    if (onlyOutline && shared && std::get<bool>(sides[i]) == facesEye) continue;
    pen.line(vertexOf(surface, low), vertexOf(surface, high), ink, 0.7F);
  }
}

}  // namespace

DrawList::DrawList(const std::vector<Figure>& figures, const View& view, bool wireframe,
                   const std::vector<Surface>& surfaces)
    : outlines(view), lines(view), view_(view), wireframe_(wireframe) {
  for (const Figure& figure : figures) {
    if (isWithinReach(figure, view)) add(figure);
  }
  for (const Surface& surface : surfaces) addSurface(surface);
  // A wireframe plane is blended over the others, so it has to come after them.
  std::stable_partition(planes.begin(), planes.end(), [](const VisiblePlane& plane) {
    return plane.style != Figure::Style::Wireframe;
  });
}

void DrawList::add(const Figure& figure) {
  const glm::vec3 colour = displayable(figure.colour);
  const glm::vec3 origin = columnsOf(figure)[3];
  const glm::vec3 tip = origin + columnsOf(figure)[0];
  switch (figure.kind) {
    case Figure::Kind::Point:
      return lines.line(origin, origin, colour, 4 * view_.penScale);
    case Figure::Kind::Line:
      return lines.line(origin, tip, colour, 1.1F * view_.penScale);
    case Figure::Kind::Arrow:
      return lines.arrow(origin, tip, colour, 1.3F * view_.penScale);
    case Figure::Kind::Triangle:
    case Figure::Kind::Box:
    case Figure::Kind::Sphere:
      return addSolid(figure);
    case Figure::Kind::Plane:
      return addPlane(figure);
    case Figure::Kind::Text:
      return labels.push_back({origin, colour, figure.text});
  }
}

void DrawList::addPlane(const Figure& figure) {
  const glm::mat4x3 placed = columnsOf(figure);
  const glm::vec3 normal = glm::normalize(placed[1]);
  const glm::vec3 tangent = glm::normalize(placed[0] - normal * glm::dot(normal, placed[0]));
  const bool facesEye = glm::dot(view_.eye - placed[3], normal) > 1e-6F * view_.sceneScale;
  if (!facesEye || !std::isfinite(tangent.x) || planes.size() == mostPlanes) return;
  planes.push_back({placed[3], normal, tangent, displayable(figure.colour), figure.style});
}

void DrawList::addSolid(const Figure& figure) {
  const glm::mat4 worldFromFigure = thickened(figure);
  const glm::mat3 axes(worldFromFigure);
  const float pixels = longestAxis(axes) / view_.pixelWidthAt(worldFromFigure[3]);
  if (!std::isnormal(glm::determinant(axes)) || pixels < 0.05F) return;
  const glm::vec3 colour = displayable(figure.colour);
  if (wireframe_ || figure.style == Figure::Style::Wireframe) {
    return lines.edges(figure.kind, worldFromFigure, false, 0.8F * colour, 0.8F * view_.penScale);
  }
  // A distant solid is mostly edge, so its ink is paler, lest it lose its colour.
  const glm::vec3 ink = colour * glm::mix(0.72F, 0.45F, glm::smoothstep(2.0F, 16.0F, pixels));
  const float patterned = figure.style == Figure::Style::Patterned ? 1 : 0;
  const Solid solid{worldFromFigure, {colour, patterned}, {ink, 1}};
  // A sphere's shader draws its own outline.
  if (figure.kind == Figure::Kind::Sphere) return solids.spheres.push_back(solid);
  (figure.kind == Figure::Kind::Box ? solids.boxes : solids.triangles).push_back(solid);
  outlines.edges(figure.kind, worldFromFigure, /*onlySilhouette=*/true, ink, 0.5F);
}

void DrawList::addSurface(const Surface& surface) {
  const std::vector<SurfaceTriangle> triangles = soundTriangles(surface);
  traceEdges(surface, triangles, view_.eye, !wireframe_, wireframe_ ? lines : outlines);
  if (wireframe_) return;
  // A vertex's normal is the mean of its triangles', by area.
  std::vector<glm::vec3> sums(surface.vertices.size(), glm::vec3(0));
  for (const auto& [corners, placed] : triangles) {
    for (const std::size_t index : corners) sums[index] += placed[2];
  }
  const glm::vec4 colour(displayable(surface.colour), 0);
  for (auto [corners, placed] : triangles) {
    placed[2] = glm::normalize(placed[2]);
    Facet& facet = solids.facets.emplace_back(Facet{{glm::mat4(placed), colour, colour}, {}});
    for (std::size_t i = 0; i < 3; ++i) {
      const glm::vec3 sum = sums[corners[i]];
      facet.normals[i] = {glm::dot(sum, placed[2]) > 0 ? glm::normalize(sum) : placed[2], 0};
    }
  }
}

}  // namespace tumble::graphics
