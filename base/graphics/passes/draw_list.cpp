#include "base/graphics/passes/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "base/graphics/passes/edges.hpp"
#include "base/graphics/passes/facets.hpp"

namespace tumble::graphics {
namespace {

/// False for NaN, and for numbers so far beyond the scene that products of them would overflow.
bool isWithinReach(const Figure& figure, const View& view) {
  const float limit = 1e5F * view.sceneScale + glm::length(view.eye);
  return std::all_of(figure.worldFromFigure.begin(), figure.worldFromFigure.end(),
                     [limit](float number) { return std::abs(number) < limit; });
}

float longestAxis(const glm::mat3& axes) {
  return std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
}

/// Gives a flat figure a trace of thickness, so that its transform has an inverse.
glm::mat4 thickened(glm::mat4 worldFromFigure) {
  const glm::mat3 axes(worldFromFigure);
  const float trace = 1e-4F * longestAxis(axes);
  for (int i = 0; i < 3; ++i) {
    if (glm::length(axes[i]) >= trace) continue;
    const glm::vec3 normal = glm::normalize(glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]));
    worldFromFigure[i] = glm::vec4(trace * normal, 0);
  }
  return worldFromFigure;
}

}  // namespace

glm::vec3 displayable(const Colour& colour) {
  const auto channel = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0.0F; };
  return {channel(colour[0]), channel(colour[1]), channel(colour[2])};
}

DrawList::DrawList(const std::vector<Figure>& figures, const View& view, bool wireframe,
                   const std::vector<Surface>& surfaces)
    : outlines(view), lines(view), view_(view) {
  for (const Figure& figure : figures) {
    if (!isWithinReach(figure, view)) continue;
    add(figure, glm::mat4(glm::make_mat4x3(figure.worldFromFigure.data())),
        wireframe ? Figure::Style::Wireframe : figure.style);
  }
  for (const Surface& surface : surfaces) {
    wireframe ? traceSurface(surface, view, lines) : addFacets(surface, view, facets, outlines);
  }
  // A wireframe plane is blended over the others, so it has to come after them.
  std::stable_partition(planes.begin(), planes.end(), [](const VisiblePlane& plane) {
    return plane.style != Figure::Style::Wireframe;
  });
}

void DrawList::add(const Figure& figure, const glm::mat4& worldFromFigure,
                   Figure::Style solidStyle) {
  const glm::vec3 colour = displayable(figure.colour);
  const glm::vec3 origin = worldFromFigure[3];
  const glm::vec3 tip = worldFromFigure[3] + worldFromFigure[0];
  switch (figure.kind) {
    case Figure::Kind::Point:
      return lines.line(origin, origin, colour, 4 * view_.penScale);
    case Figure::Kind::Line:
      return lines.line(origin, tip, colour, 1.1F * view_.penScale);
    case Figure::Kind::Arrow:
      return lines.arrow(origin, tip, colour, 1.3F * view_.penScale);
    case Figure::Kind::Triangle:
    case Figure::Kind::Box:
    case Figure::Kind::Sphere: {
      glm::mat4 placed = worldFromFigure;
      if (figure.kind == Figure::Kind::Triangle) placed[2] = glm::vec4(0);
      return addSolid(figure.kind, thickened(placed), colour, solidStyle);
    }
    case Figure::Kind::Plane:
      return addPlane(worldFromFigure, colour, figure.style);
    case Figure::Kind::Text:
      return labels.push_back({origin, colour, figure.text});
  }
}

void DrawList::addPlane(const glm::mat4& worldFromFigure, glm::vec3 colour, Figure::Style style) {
  const glm::mat3 axes(worldFromFigure);
  const glm::vec3 point = worldFromFigure[3];
  const glm::vec3 normal = glm::normalize(axes[1]);
  const glm::vec3 tangent = glm::normalize(axes[0] - normal * glm::dot(normal, axes[0]));
  const bool facesEye = glm::dot(view_.eye - point, normal) > 1e-6F * view_.sceneScale;
  if (!facesEye || !std::isfinite(tangent.x) || planes.size() == mostPlanes) return;
  planes.push_back({point, normal, tangent, colour, style});
}

void DrawList::addSolid(Figure::Kind kind, const glm::mat4& worldFromFigure, glm::vec3 colour,
                        Figure::Style style) {
  const glm::mat3 axes(worldFromFigure);
  const float pixels = longestAxis(axes) / view_.pixelWidthAt(worldFromFigure[3]);
  if (!std::isnormal(glm::determinant(axes)) || pixels < 0.05F) return;
  if (style == Figure::Style::Wireframe) {
    return traceWireframe(kind, worldFromFigure, view_, 0.8F * colour, lines);
  }
  // A distant solid is mostly edge, so its ink is paler, lest it lose its colour.
  const glm::vec3 ink = colour * glm::mix(0.72F, 0.45F, glm::smoothstep(2.0F, 16.0F, pixels));
  const float patterned = style == Figure::Style::Patterned ? 1 : 0;
  auto& list = kind == Figure::Kind::Sphere ? spheres
               : kind == Figure::Kind::Box  ? boxes
                                            : triangles;
  list.push_back({worldFromFigure, {colour, patterned}, {ink, 1}});
  traceOutline(kind, worldFromFigure, view_, ink, outlines);
}

}  // namespace tumble::graphics
