#include "base/graphics/window/orbit_camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/graphics/gl/view.hpp"

namespace tumble::graphics {
namespace {

/// Just short of straight up, where "up" on the screen would have no meaning.
constexpr double steepest = std::numbers::pi / 2 - 0.01;

}  // namespace

OrbitCamera::OrbitCamera(const Camera& start) {
  const Camera usable = usableCamera(start);
  target_ = toVector(usable.target);
  const glm::dvec3 offset = toVector(usable.position) - target_;
  distance_ = glm::length(offset);
  azimuth_ = std::atan2(offset.x, offset.z);
  elevation_ =
      std::clamp(std::atan2(offset.y, std::hypot(offset.x, offset.z)), -steepest, steepest);
  fieldOfView_ = usable.fieldOfView;
}

void OrbitCamera::orbit(glm::dvec2 drag) {
  azimuth_ -= std::numbers::pi * drag.x;
  elevation_ = std::clamp(elevation_ + std::numbers::pi * drag.y, -steepest, steepest);
}

void OrbitCamera::pan(glm::dvec2 drag) {
  const glm::dvec3 right(std::cos(azimuth_), 0, -std::sin(azimuth_));
  const glm::dvec3 up = glm::cross(towardsEye(), right);
  const double viewHeight = 2 * distance_ * std::tan(glm::radians(fieldOfView_) / 2);
  target_ += viewHeight * (drag.y * up - drag.x * right);
}

void OrbitCamera::zoom(double notches) {
  distance_ = std::clamp(distance_ * std::pow(0.9, notches), 1e-2, 1e4);
}

Camera OrbitCamera::camera() const {
  const glm::dvec3 eye = target_ + distance_ * towardsEye();
  return {{eye.x, eye.y, eye.z}, {target_.x, target_.y, target_.z}, fieldOfView_};
}

glm::dvec3 OrbitCamera::towardsEye() const {
  return {std::cos(elevation_) * std::sin(azimuth_), std::sin(elevation_),
          std::cos(elevation_) * std::cos(azimuth_)};
}

}  // namespace tumble::graphics
