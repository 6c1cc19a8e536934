#include "base/graphics/video/tween.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/quaternion.hpp>

#include "base/graphics/passes/view.hpp"

namespace tumble::graphics {
namespace {

glm::quat turnOfFigure(const glm::mat3& axes) {
  const glm::vec3 lengths = axisLengths(axes);
  return glm::quat_cast(glm::mat3(axes[0] / lengths.x, axes[1] / lengths.y, axes[2] / lengths.z));
}

void blendFigure(Figure& figure, const Figure& later, float share) {
  const glm::mat4x3 from = columnsOf(figure);
  const glm::mat4x3 to = columnsOf(later);
  if (from == to) return;
  glm::mat4x3 between = from + share * (to - from);
  const bool isSolid = figure.kind == Figure::Kind::Box || figure.kind == Figure::Kind::Sphere;
  // Mixing the axes of a turning solid would shrink it, so its turn is carried on instead.
  if (isSolid && glm::determinant(glm::mat3(from)) > 0 && glm::determinant(glm::mat3(to)) > 0) {
    const glm::quat start = turnOfFigure(from);
    const glm::quat whole = turnOfFigure(to) * glm::conjugate(start);
    const glm::quat part = glm::slerp(glm::quat(1, 0, 0, 0), glm::normalize(whole), share);
    for (int i = 0; i < 3; ++i) between[i] = part * from[i];
  }
  std::copy_n(glm::value_ptr(between), 12, figure.worldFromFigure.begin());
}

void blendSurface(Surface& surface, const Surface& later, float share) {
  if (surface.vertices.size() != later.vertices.size()) return;
  const auto between = [share](float from, float to) { return std::lerp(from, to, share); };
  for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
    auto& vertex = surface.vertices[i];
    std::ranges::transform(vertex, later.vertices[i], vertex.begin(), between);
  }
}

/// A long move is a cut, and has no frames in between.
void blendCamera(Camera& camera, const Camera& later, double share) {
  const double scale = glm::distance(toVector(camera.position), toVector(camera.target));
  if (glm::distance(toVector(camera.position), toVector(later.position)) > scale / 2) return;
  for (std::size_t i = 0; i < 3; ++i) {
    camera.position[i] = std::lerp(camera.position[i], later.position[i], share);
    camera.target[i] = std::lerp(camera.target[i], later.target[i], share);
  }
}

}  // namespace

Picture blend(const Picture& earlier, const Picture& later, float share) {
  Picture picture = earlier;
  // What a solution draws comes and goes. If it has, only the bodies are sure to match.
  const bool allMatch = earlier.figures.size() == later.figures.size();
  for (std::size_t i = 0; i < std::min(earlier.figures.size(), later.figures.size()); ++i) {
    Figure& figure = picture.figures[i];
    const bool matches = allMatch || figure.style == Figure::Style::Patterned;
    if (matches && figure.kind == later.figures[i].kind) {
      blendFigure(figure, later.figures[i], share);
    }
  }
  for (std::size_t i = 0; i < std::min(earlier.surfaces.size(), later.surfaces.size()); ++i) {
    blendSurface(picture.surfaces[i], later.surfaces[i], share);
  }
  if (earlier.models.size() == later.models.size()) {
    for (std::size_t i = 0; i < later.models.size(); ++i)
      blendFigure(picture.models[i].place, later.models[i].place, share);
  }
  if (picture.camera && later.camera) blendCamera(*picture.camera, *later.camera, share);
  picture.time = std::lerp(earlier.time, later.time, static_cast<double>(share));
  return picture;
}

Picture Tween::at(double time) {
  constexpr double unseen = 0.01;  // of a step
  const double steps = time / dt_;
  const long step = std::lround(std::floor(steps + unseen));
  if (earlier_.step != step) earlier_ = later_.step == step ? later_ : keyAt(step);
  const double share = steps - static_cast<double>(step);
  if (share < unseen || !earlier_.picture.failure.empty()) return earlier_.picture;

  if (later_.step != step + 1) later_ = keyAt(step + 1);
  // A body that enters shifts the others along the list.
  if (later_.actors != earlier_.actors) return earlier_.picture;
  if (!later_.picture.failure.empty()) return later_.picture;
  return blend(earlier_.picture, later_.picture, static_cast<float>(share));
}

Tween::Key Tween::keyAt(long step) {
  animation_.advanceTo(static_cast<double>(step) * dt_);
  Key key{step, animation_.picture(), animation_.actors().size()};
  for (const std::string& name : overlays_) {
    std::ranges::copy(animation_.overlay(name), std::back_inserter(key.picture.contacts));
  }
  return key;
}

}  // namespace tumble::graphics
