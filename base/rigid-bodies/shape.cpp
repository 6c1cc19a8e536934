#include "base/rigid-bodies/shape.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/rigid-bodies/hull.hpp"
#include "base/rigid-bodies/mesh.hpp"

namespace tumble::rigid {
namespace {

/// How far the samples keep from the edges, as a fraction of the smallest half size. Boxes that
/// overlap by less than this get the normal of the faces that touch.
constexpr double sampleInset = 0.08;

/// Samples along an edge are about half the box's thickness apart, within these bounds.
int intervalsAlong(double halfLength, double smallestHalfSize) {
  return static_cast<int>(std::clamp(std::ceil(2 * halfLength / smallestHalfSize), 4.0, 10.0));
}

/// A ring of samples just inside the rim of each face, and one at its centre.
std::vector<Vec3> sampleFaces(const Vec3& halfSizes) {
  const double smallest = halfSizes.minCoeff();
  const Vec3 reach = halfSizes.array() - sampleInset * smallest;
  std::vector<Vec3> samples;
  const auto addOnBothFaces = [&](int axis, double u, double v) {
    Vec3 sample;
    sample[axis] = halfSizes[axis];
    sample[(axis + 1) % 3] = u * reach[(axis + 1) % 3];
    sample[(axis + 2) % 3] = v * reach[(axis + 2) % 3];
    samples.push_back(sample);
    samples.emplace_back(-sample);
  };
  for (int axis = 0; axis < 3; ++axis) {
    addOnBothFaces(axis, 0, 0);
    const int columns = intervalsAlong(halfSizes[(axis + 1) % 3], smallest);
    const int rows = intervalsAlong(halfSizes[(axis + 2) % 3], smallest);
    for (int i = 0; i <= columns; ++i) {
      for (int j = 0; j <= rows; ++j) {
        const bool onRim = i == 0 || i == columns || j == 0 || j == rows;
        if (onRim) addOnBothFaces(axis, 2.0 * i / columns - 1, 2.0 * j / rows - 1);
      }
    }
  }
  return samples;
}

SurfaceDistance distanceToSphere(double radius, const Vec3& point) {
  const double length = point.norm();
  return {length - radius, length > 0 ? Vec3(point / length) : Vec3::UnitY()};
}

SurfaceDistance distanceToBox(const Vec3& halfSizes, const Vec3& point) {
  const Vec3 outside = point - point.cwiseMax(-halfSizes).cwiseMin(halfSizes);
  const double length = outside.norm();
  if (length > 0) return {length, outside / length};

  // From inside, the nearest point is on the nearest face.
  Eigen::Index axis = 0;
  const double distance = (point.cwiseAbs() - halfSizes).maxCoeff(&axis);
  return {distance, std::copysign(1.0, point[axis]) * Vec3::Unit(axis)};
}

SurfaceDistance distanceToCapsule(double radius, double halfLength, const Vec3& point) {
  const Vec3 offset = point - std::clamp(point.y(), -halfLength, halfLength) * Vec3::UnitY();
  return offset.isZero(0) ? SurfaceDistance{-radius, Vec3::UnitX()}
                          : distanceToSphere(radius, offset);
}

}  // namespace

Shape Shape::sphere(double radius) {
  Shape shape;
  shape.kind_ = Kind::Sphere;
  shape.halfSizes_ = Vec3::Constant(radius);
  return shape;
}

Shape Shape::box(const Vec3& halfSizes) {
  Shape shape;
  shape.kind_ = Kind::Box;
  shape.halfSizes_ = halfSizes;
  shape.samples_ = std::make_shared<const std::vector<Vec3>>(sampleFaces(halfSizes));
  return shape;
}

Shape Shape::plane() {
  Shape shape;
  shape.kind_ = Kind::Plane;
  return shape;
}

Shape Shape::capsule(double radius, double halfLength) {
  Shape shape;
  shape.kind_ = Kind::Capsule;
  shape.halfSizes_ = {radius, halfLength + radius, radius};
  return shape;
}

Shape Shape::hull(Hull hull) {
  Shape shape;
  shape.kind_ = Kind::Hull;
  for (const Vec3& vertex : hull.vertices)
    shape.halfSizes_ = shape.halfSizes_.cwiseMax(vertex.cwiseAbs());
  shape.hull_ = std::make_shared<const Hull>(std::move(hull));
  return shape;
}

Shape Shape::mesh(Mesh mesh) {
  Shape shape;
  shape.kind_ = Kind::Mesh;
  shape.mesh_ = std::make_shared<const Mesh>(std::move(mesh));
  return shape;
}

std::array<Vec3, 8> Shape::corners() const {
  std::array<Vec3, 8> corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3 signs(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    corners[i] = signs.cwiseProduct(halfSizes_);
  }
  return corners;
}

const std::vector<Vec3>& Shape::collisionSamples() const {
  static const std::vector<Vec3> none;
  return samples_ ? *samples_ : none;
}

SurfaceDistance Shape::collisionTest(const Vec3& point) const {
  if (kind_ == Kind::Sphere) return distanceToSphere(radius(), point);
  if (kind_ == Kind::Box) return distanceToBox(halfSizes_, point);
  if (kind_ == Kind::Plane) return {point.y(), Vec3::UnitY()};
  if (kind_ == Kind::Capsule) return distanceToCapsule(radius(), halfLength(), point);
  if (kind_ == Kind::Hull) return hull_->distanceToFaces(point);
  return {INFINITY, Vec3::UnitY()};
}

double Shape::volume() const {
  if (kind_ == Kind::Hull) return hull_->volume;
  if (kind_ == Kind::Capsule)
    return std::numbers::pi * radius() * radius() * (2 * halfLength() + 4 * radius() / 3);
  const double factor = kind_ == Kind::Sphere ? 4 * std::numbers::pi / 3 : 8;
  return factor * halfSizes_.prod();
}

}  // namespace tumble::rigid
