#include "convex.hpp"

namespace tumble::rigid {
namespace {

const Vec3& furthestVertex(const Hull& hull, const Vec3& direction) {
  const Vec3* best = hull.vertices.data();
  double most = -HUGE_VAL;
  for (const Vec3& vertex : hull.vertices) {
    const double along = vertex.dot(direction);
    if (along <= most) continue;
    most = along;
    best = &vertex;
  }
  return *best;
}

const Polyhedron::Face& leadingFace(const Hull& hull, const Vec3& direction) {
  const auto tip =
      static_cast<std::size_t>(&furthestVertex(hull, direction) - hull.vertices.data());
  const Polyhedron::Face* best = hull.faces.data();
  double most = -HUGE_VAL;
  for (const Polyhedron::Face& face : hull.faces) {
    const double along = face.normal.dot(direction);
    if (along <= most ||
        std::find(face.corners.begin(), face.corners.end(), tip) == face.corners.end())
      continue;
    most = along;
    best = &face;
  }
  return *best;
}

Vec3 signsOf(const Vec3& v) {
  return {std::copysign(1.0, v.x()), std::copysign(1.0, v.y()), std::copysign(1.0, v.z())};
}

}  // namespace

Vec3 Convex::furthest(const Vec3& direction, double inset) const {
  if (triangle_ != nullptr) {
    const auto& [a, b, c] = *triangle_;
    const Vec3& better = direction.dot(b - a) > 0 ? b : a;
    return direction.dot(c - better) > 0 ? c : better;
  }
  if (isBall()) return solid_->centre;
  const Vec3 local = solid_->axes.transpose() * direction;
  if (solid_->isBox())
    return solid_->worldFromLocal(signsOf(local).array() *
                                  (solid_->half.array() - inset * solid_->size));
  if (solid_->hull != nullptr)
    return solid_->worldFromLocal((1 - inset) * furthestVertex(*solid_->hull, local));
  return solid_->centre +
         std::copysign((1 - inset) * (solid_->half.y() - radius_), local.y()) * solid_->axes.col(1);
}

void Convex::leadingPart(const Vec3& direction, Outline& outline) const {
  outline.normal.setZero();
  if (triangle_ != nullptr) {
    const auto& [a, b, c] = *triangle_;
    outline = {std::move(outline.corners), (b - a).cross(c - a).normalized()};
    const bool isFront = outline.normal.dot(direction) >= 0;
    outline.corners = {a, isFront ? b : c, isFront ? c : b};
    outline.normal *= isFront ? 1 : -1;
  } else if (radius_ > 0) {
    outline.corners = {solid_->centre};
    if (!isBall())
      outline.corners = {furthest(solid_->axes.col(1)), furthest(-solid_->axes.col(1))};
  } else if (solid_->isBox()) {
    const Vec3 local = solid_->axes.transpose() * direction;
    Eigen::Index axis = 0;
    local.cwiseAbs().maxCoeff(&axis);
    const double side = std::copysign(1.0, local[axis]);
    const Mat3 arms = solid_->axes * solid_->half.asDiagonal();
    const Vec3 middle = solid_->centre + side * arms.col(axis), u = arms.col((axis + 1) % 3),
               v = side * arms.col((axis + 2) % 3);
    outline.corners = {middle + u + v, middle - u + v, middle - u - v, middle + u - v};
    outline.normal = side * solid_->axes.col(axis);
  } else {
    const Polyhedron::Face& face = leadingFace(*solid_->hull, solid_->axes.transpose() * direction);
    outline.corners.clear();
    for (const std::size_t corner : face.corners)
      outline.corners.push_back(solid_->worldFromLocal(solid_->hull->vertices[corner]));
    outline.normal = solid_->axes * face.normal;
  }
}

double Convex::slenderness() const {
  if (solid_ == nullptr) return HUGE_VAL;
  return isBall()          ? 0
         : radius_ > 0     ? 0.5
         : solid_->isBox() ? 1
                           : solid_->half.norm() / solid_->size;
}

Vec3 Convex::wayOut(const Vec3& point) const {
  if (triangle_ != nullptr)
    return (triangle_->b - triangle_->a).cross(triangle_->c - triangle_->a).normalized();
  const Vec3 local = solid_->localFromWorld(point);
  if (solid_->hull != nullptr) return solid_->axes * solid_->hull->distanceToFaces(local).normal;
  Eigen::Index axis = 0;
  if (solid_->isBox()) (local.cwiseAbs() - solid_->half).maxCoeff(&axis);
  return std::copysign(1.0, local[axis]) * solid_->axes.col(axis);
}

}  // namespace tumble::rigid
