#include "grader/rigid-bodies/shape_models.hpp"

#include "base/geometry/surfaces.hpp"
#include "base/physics/sketch.hpp"
#include "base/rigid-bodies/hull.hpp"

namespace tumble::rigid {
namespace {

Surface obstacleSurface(const SceneBody& entry) {
  constexpr double gentleBend = 0.88;  // the cosine of 28°
  TriangleMesh mesh = entry.body.shape.mesh().tile();
  mesh.triangles.resize(mesh.triangles.size() - entry.unseenTriangles);
  return entry.body.name == "terrain" ? smoothSurface(mesh) : facetedSurface(mesh, gentleBend);
}

}  // namespace

std::shared_ptr<const Surface> ShapeModels::surfaceOf(const SceneBody& entry) {
  const Shape& shape = entry.body.shape;
  if (shape.kind() <= Shape::Kind::Plane) return nullptr;
  if (shape.kind() == Shape::Kind::Mesh)
    return std::make_shared<const Surface>(obstacleSurface(entry));
  const bool isHull = shape.kind() == Shape::Kind::Hull;
  auto& surface = made_[{isHull ? &shape.hull() : nullptr, shape.radius(), shape.halfLength()}];
  if (surface) return surface;
  return surface = std::make_shared<const Surface>(
             isHull ? facetedSurface(shape.hull().triangulated())
                    : capsuleSurface(shape.radius(), shape.halfLength()));
}

Model modelOf(const SceneBody& entry, std::size_t index, const RigidBody& body,
              std::shared_ptr<const Surface> surface) {
  Model model{std::move(surface),
              placeFigure(Figure::Kind::Box, body.rotation.normalized().toRotationMatrix(),
                          body.position, entry.colour)};
  if (!body.fixed) model.place.style = Figure::Style::Patterned;
  if (body.shape.kind() != Shape::Kind::Mesh) return model;
  const Eigen::Vector3f period = body.shape.mesh().period().cast<float>();
  model.period = {period.x(), period.z()};
  model.castsShadow = !entry.isLevel && period.isZero(0);
  model.name = body.name + " " + std::to_string(index + 1);
  return model;
}

}  // namespace tumble::rigid
