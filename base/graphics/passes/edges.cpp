#include "base/graphics/passes/edges.hpp"

#include <cmath>

namespace tumble::graphics {
namespace {

glm::vec3 eyeInFigure(const glm::mat4& worldFromFigure, const View& view) {
  return glm::inverse(glm::mat3(worldFromFigure)) * (view.eye - glm::vec3(worldFromFigure[3]));
}

void traceTriangle(const glm::mat4& worldFromFigure, glm::vec3 colour, float radius, Pen& pen) {
  const glm::vec3 a = worldFromFigure[3];
  const glm::vec3 b = worldFromFigure[3] + worldFromFigure[0];
  const glm::vec3 c = worldFromFigure[3] + worldFromFigure[1];
  pen.line(a, b, colour, radius);
  pen.line(b, c, colour, radius);
  pen.line(c, a, colour, radius);
}

/// Draws each edge for which `wanted` holds of the outward normals, in figure space, of its faces.
template <typename Predicate>
void traceBox(const glm::mat4& worldFromFigure, glm::vec3 colour, float radius, Pen& pen,
              Predicate wanted) {
  const glm::mat3 unit(1);
  for (int axis = 0; axis < 3; ++axis) {
    for (const float first : {-1.0F, 1.0F}) {
      for (const float second : {-1.0F, 1.0F}) {
        const glm::vec3 a = first * unit[(axis + 1) % 3];
        const glm::vec3 b = second * unit[(axis + 2) % 3];
        if (!wanted(a, b)) continue;
        const glm::vec4 middle = worldFromFigure * glm::vec4(a + b, 1);
        pen.line(middle - worldFromFigure[axis], middle + worldFromFigure[axis], colour, radius);
      }
    }
  }
}

void traceSphere(const glm::mat4& worldFromFigure, glm::vec3 eye, glm::vec3 colour, float radius,
                 Pen& pen) {
  const glm::mat3 axes(worldFromFigure);
  const glm::vec3 centre = worldFromFigure[3];
  for (int i = 0; i < 3; ++i) pen.ellipse(centre, axes[i], axes[(i + 1) % 3], colour, radius);

  // From e, the unit sphere's silhouette is a circle about e / |e|² of radius √(1 - 1 / |e|²).
  const float inverseSquare = 1 / glm::dot(eye, eye);
  if (inverseSquare >= 1) return;
  const glm::vec3 aside =
      std::abs(eye.x) < std::abs(eye.y) ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
  const glm::vec3 u = std::sqrt(1 - inverseSquare) * glm::normalize(glm::cross(eye, aside));
  const glm::vec3 v = glm::cross(u, glm::normalize(eye));
  pen.ellipse(centre + axes * eye * inverseSquare, axes * u, axes * v, colour, radius);
}

}  // namespace

void traceWireframe(Figure::Kind kind, const glm::mat4& worldFromFigure, const View& view,
                    glm::vec3 colour, Pen& pen) {
  const float radius = 0.8F * view.penScale;
  if (kind == Figure::Kind::Sphere) {
    traceSphere(worldFromFigure, eyeInFigure(worldFromFigure, view), colour, radius, pen);
  } else if (kind == Figure::Kind::Box) {
    traceBox(worldFromFigure, colour, radius, pen, [](glm::vec3, glm::vec3) { return true; });
  } else {
    traceTriangle(worldFromFigure, colour, radius, pen);
  }
}

void traceOutline(Figure::Kind kind, const glm::mat4& worldFromFigure, const View& view,
                  glm::vec3 ink, Pen& pen) {
  constexpr float hairline = 0.5F;
  if (kind == Figure::Kind::Triangle) traceTriangle(worldFromFigure, ink, hairline, pen);
  if (kind != Figure::Kind::Box) return;
  // An edge is on the silhouette if just one of its two faces looks towards the eye.
  const glm::vec3 eye = eyeInFigure(worldFromFigure, view);
  traceBox(worldFromFigure, ink, hairline, pen, [eye](glm::vec3 a, glm::vec3 b) {
    return (glm::dot(eye, a) > 1) != (glm::dot(eye, b) > 1);
  });
}

}  // namespace tumble::graphics
