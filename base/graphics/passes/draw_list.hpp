// Sorts figures by how they are drawn, and leaves out those that cannot be.
#pragma once

#include <array>
#include <glm/glm.hpp>
#include <string>
#include <vector>

#include "base/graphics/gl/view.hpp"
#include "base/graphics/passes/pen.hpp"
#include "base/picture/picture.hpp"

namespace tumble::graphics {

/// A sphere, box or triangle. Its axes are always independent.
struct Solid {
  glm::mat4 worldFromFigure;
  glm::vec4 colourAndPattern;  ///< the last part is 1 if patterned, or else 0
  glm::vec4 ink;               ///< the colour of its edges
  bool operator==(const Solid&) const = default;
};

/// A triangle of a smooth surface. Its z axis is its own unit normal.
struct Facet {
  Solid triangle;
  std::array<glm::vec4, 3> normals;  ///< of the surface, at its corners
};

/// The colour with each part brought within 0 and 1.
glm::vec3 displayable(const Colour& colour);

struct VisiblePlane {
  glm::vec3 point, normal, tangent, colour;
  Figure::Style style;
  bool operator==(const VisiblePlane&) const = default;
};

struct Label {
  glm::vec3 point, colour;
  std::string text;
};

class DrawList {
 public:
  static constexpr std::size_t mostPlanes = 16;

  /// With `wireframe`, every sphere, box and triangle is drawn in that style.
  DrawList(const std::vector<Figure>& figures, const View& view, bool wireframe,
           const std::vector<Surface>& surfaces = {});

  std::vector<Solid> spheres, boxes, triangles;
  std::vector<Facet> facets;
  std::vector<VisiblePlane> planes;
  std::vector<Label> labels;
  Pen outlines;  ///< of boxes, triangles and surfaces
  Pen lines;

 private:
  void add(const Figure& figure, const glm::mat4& worldFromFigure, Figure::Style solidStyle);
  void addPlane(const glm::mat4& worldFromFigure, glm::vec3 colour, Figure::Style style);
  void addSolid(Figure::Kind kind, const glm::mat4& worldFromFigure, glm::vec3 colour,
                Figure::Style style);

  View view_;
};

}  // namespace tumble::graphics
