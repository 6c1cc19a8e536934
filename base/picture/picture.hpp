// What one frame shows, as plain numbers. The physics fills a Picture in and the renderer draws
// it; neither needs the other's headers.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tumble {

/// Red, green and blue as a screen shows them (sRGB), each from 0 to 1.
using Colour = std::array<float, 3>;

/// One thing to draw: a unit figure and the transform that places it in the world.
struct Figure {
  enum class Kind {
    Point,     ///< a dot at the origin, of constant size on the screen
    Line,      ///< from the origin to (1, 0, 0); only the x axis of the transform matters
    Arrow,     ///< the same, with a head
    Triangle,  ///< the origin, (1, 0, 0) and (0, 1, 0); both sides show
    Box,       ///< from -1 to 1 along each axis
    Sphere,    ///< radius 1
    Plane,     ///< y = 0, without bounds, facing +y; not drawn when seen from behind
    Text,      ///< `text` at the origin, facing the viewer
  };
  enum class Style {
    Plain,
    Patterned,  ///< marked so that turning shows; a plane is tiled
    Wireframe,
  };

  Kind kind = Kind::Point;
  Style style = Style::Plain;
  /// Four columns: the figure's x, y and z axes and its origin, in world space.
  std::array<float, 12> worldFromFigure{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
  Colour colour{0.8F, 0.8F, 0.8F};
  std::string text;
};

/// A sheet of triangles that is shaded as one smooth whole: cloth, terrain, a flat outline. Both
/// sides show. Where a crease should stay sharp, give each side of it vertices of its own.
struct Surface {
  std::vector<std::array<float, 3>> vertices;  ///< in world space
  std::vector<std::array<std::size_t, 3>> triangles;
  Colour colour{0.8F, 0.8F, 0.8F};

  /// One with a name is part of the scene, and is exported. One without is only an illustration.
  std::string name{};
  /// The id of the actor at each vertex. A named surface without them never moves.
  std::vector<std::size_t> actors{};
};

/// A surface that never changes its form, such as a rock or a level, in its place. Pictures share
/// the surface, so it may be large.
struct Model {
  std::shared_ptr<const Surface> shape;  ///< its vertices are in its own space
  Figure place{Figure::Kind::Box,
               Figure::Style::Plain,
               {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
               {},
               {}};               ///< with its style and colour
  std::array<float, 2> period{};  ///< unless zero, it repeats without end along x and z
  bool castsShadow = true;        ///< a roof would put a whole level in the shade
  std::string name{};             ///< one with a name is scenery, and is exported
};

/// A point of view in world space, with y up.
struct Camera {
  std::array<double, 3> position{3, 2, 4};
  std::array<double, 3> target{0, 0, 0};
  double fieldOfView = 35;  ///< vertical, in degrees

  bool operator==(const Camera&) const = default;
};

struct Picture {
  std::vector<Figure> figures;
  std::vector<Figure> contacts;  ///< points and normals, drawn on top when asked for
  double time = 0;               ///< simulated seconds
  std::string caption;           ///< UTF-8: what the scene demonstrates
  std::string failure;           ///< UTF-8: why the simulation stopped; empty while all is well
  std::vector<Surface> surfaces{};
  std::vector<Model> models{};
  std::optional<Camera> camera{};  ///< if the scene moves it
};

}  // namespace tumble
