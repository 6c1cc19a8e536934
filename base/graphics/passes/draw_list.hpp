// Sorts figures by how they are drawn, and leaves out those that cannot be.
#pragma once

#include "base/graphics/passes/pen.hpp"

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

struct Solids {
  std::vector<Solid> spheres{}, boxes{}, triangles{};
  std::vector<Facet> facets{};
};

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

  Solids solids;
  std::vector<VisiblePlane> planes;
  std::vector<Label> labels;
  Pen outlines;  ///< they hide jagged silhouettes, at a small part of the cost of multisampling
  Pen lines;

 private:
  void add(const Figure& figure);
  void addPlane(const Figure& figure);
  void addSolid(const Figure& figure);
  void addSurface(const Surface& surface);

  View view_;
  bool wireframe_;
};

}  // namespace tumble::graphics
