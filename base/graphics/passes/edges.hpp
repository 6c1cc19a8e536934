// The lines that belong to a sphere, box or triangle.
#pragma once

#include <glm/glm.hpp>

#include "base/graphics/gl/view.hpp"
#include "base/graphics/passes/pen.hpp"
#include "base/picture/picture.hpp"

namespace tumble::graphics {

/// Every edge; for a sphere, three great circles and the silhouette.
void traceWireframe(Figure::Kind kind, const glm::mat4& worldFromFigure, const View& view,
                    glm::vec3 colour, Pen& pen);

/// A hairline over the silhouette, which hides its jagged pixels at a small part of the cost of
/// multisampling. A sphere gets none, since its shader draws its own.
void traceOutline(Figure::Kind kind, const glm::mat4& worldFromFigure, const View& view,
                  glm::vec3 ink, Pen& pen);

}  // namespace tumble::graphics
