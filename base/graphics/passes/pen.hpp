// Turns points, lines and arrows in the world into strokes of constant width on the screen.
#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <vector>

#include "base/graphics/gl/view.hpp"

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

  /// The curve centre + u cos θ + v sin θ.
  void ellipse(glm::vec3 centre, glm::vec3 u, glm::vec3 v, glm::vec3 colour, float radius);

  const std::vector<Stroke>& strokes() const { return strokes_; }

 private:
  std::optional<Stroke> project(glm::vec3 from, glm::vec3 to, glm::vec3 colour, float radius) const;

  View view_;
  std::vector<Stroke> strokes_;
};

}  // namespace tumble::graphics
