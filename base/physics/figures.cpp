#include "base/physics/figures.hpp"

#include <numbers>

namespace tumble {

Figure actorFigure(const Actor& actor) {
  const auto& [w, x, y, z] = actor.rotation;
  const Mat3 turn = Quat(w, x, y, z).normalized().toRotationMatrix();
  return placeFigure(actor.shape, turn * Vec3(actor.halfSizes.data()).asDiagonal(),
                     Vec3(actor.position.data()), actor.colour);
}

Figure ballFigure(const Vec3& centre, double radius, const Colour& colour) {
  return placeFigure(Figure::Kind::Sphere, radius * Mat3::Identity(), centre, colour);
}

Figure lineFigure(const Vec3& from, const Vec3& to, const Colour& colour) {
  Mat3 axes = Mat3::Zero();
  axes.col(0) = to - from;
  return placeFigure(Figure::Kind::Line, axes, from, colour);
}

Figure arrowFigure(const Vec3& from, const Vec3& vector, const Colour& colour) {
  Figure arrow = lineFigure(from, from + vector, colour);
  arrow.kind = Figure::Kind::Arrow;
  return arrow;
}

Figure planeFigure(const Vec3& point, const Vec3& normal, const Colour& colour) {
  const Vec3 across = normal.unitOrthogonal();
  Mat3 axes;
  axes << across, normal, across.cross(normal);
  Figure figure = placeFigure(Figure::Kind::Plane, axes, point, colour);
  figure.style = Figure::Style::Patterned;
  return figure;
}

std::size_t addVertex(Surface& surface, const Vec3& at) {
  const Eigen::Vector3f vertex = at.cast<float>();
  surface.vertices.push_back({vertex.x(), vertex.y(), vertex.z()});
  return surface.vertices.size() - 1;
}

void addRod(Surface& surface, const Vec3& from, const Vec3& to, double radius) {
  constexpr std::size_t sides = 8;
  if (from == to) return;
  const Vec3 u = (to - from).unitOrthogonal();
  const Vec3 v = (to - from).normalized().cross(u);
  const std::size_t first = surface.vertices.size();
  for (std::size_t side = 0; side < sides; ++side) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(side) / sides;
    const Vec3 out = radius * (std::cos(angle) * u + std::sin(angle) * v);
    const std::size_t here = addVertex(surface, from + out);
    const std::size_t next = first + 2 * ((side + 1) % sides);
    addVertex(surface, to + out);
    surface.triangles.push_back({here, next, here + 1});
    surface.triangles.push_back({next, next + 1, here + 1});
  }
}

}  // namespace tumble
