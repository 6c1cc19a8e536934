// Turns points, lines, arrows and the edges of solids into strokes of constant width on the screen.
#pragma once

#include <optional>

#include "base/graphics/passes/view.hpp"

namespace tumble::graphics {

struct Stroke {
  glm::vec4 start;  ///< x and y in pixels, depth from -1 to 1, and the radius in pixels
  glm::vec4 end;
  glm::vec4 colour;
};

class Pen {
 public:
  explicit Pen(const View& view) : view_(view) {}

  /// `radius` is half the width, in pixels. A line from a point to itself is a dot.
  void line(glm::vec3 from, glm::vec3 to, glm::vec3 colour, float radius);
  void arrow(glm::vec3 from, glm::vec3 to, glm::vec3 colour, float radius);

  /// The edges of a box or triangle, or just those on its silhouette. A sphere has three great
  /// circles for edges.
  void edges(Figure::Kind kind, const glm::mat4& worldFromFigure, bool onlySilhouette,
             glm::vec3 colour, float radius);

  std::vector<Stroke> strokes;

 private:
  std::optional<Stroke> project(glm::vec3 from, glm::vec3 to, glm::vec3 colour, float radius) const;
  void sphere(const glm::mat4x3& placed, glm::vec3 eye, glm::vec3 colour, float radius);
  void ellipse(glm::vec3 centre, glm::vec3 u, glm::vec3 v, glm::vec3 colour, float radius);

  View view_;
};

}  // namespace tumble::graphics
