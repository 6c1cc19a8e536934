// Cuts a smooth surface into what the renderer draws: lit triangles, and an outline.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <optional>
#include <vector>

#include "base/graphics/passes/draw_list.hpp"

namespace tumble::graphics {

/// Adds the triangles, and a line along the rim and the silhouette that hides their jagged pixels.
void addFacets(const Surface& surface, const View& view, std::vector<Facet>& facets, Pen& outline);

/// Adds every edge.
void traceSurface(const Surface& surface, const View& view, Pen& pen);

/// A rectangle on the plane that holds the facets' shadow: its centre, and two half sides as axes.
std::optional<Solid> shadowBounds(const std::vector<Facet>& facets, const VisiblePlane& plane,
                                  const View& view);

}  // namespace tumble::graphics
