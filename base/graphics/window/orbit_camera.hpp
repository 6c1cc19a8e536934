// A camera that the mouse moves over a sphere about its target.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/graphics/passes/view.hpp"

namespace tumble::graphics {

/// A drag is measured in window heights, with y down. The scene follows the pointer.
class OrbitCamera {
 public:
  explicit OrbitCamera(const Camera& start) {
    const Camera usable = usableCamera(start);
    target_ = toVector(usable.target);
    const glm::dvec3 offset = toVector(usable.position) - target_;
    distance_ = glm::length(offset);
    azimuth_ = std::atan2(offset.x, offset.z);
    tiltTo(std::atan2(offset.y, std::hypot(offset.x, offset.z)));
    fieldOfView_ = usable.fieldOfView;
  }

  void orbit(glm::dvec2 drag) {
    azimuth_ -= std::numbers::pi * drag.x;
    tiltTo(elevation_ + std::numbers::pi * drag.y);
  }

  void pan(glm::dvec2 drag) {
    const glm::dvec3 right(std::cos(azimuth_), 0, -std::sin(azimuth_));
    const glm::dvec3 up = glm::cross(towardsEye(), right);
    const double viewHeight = 2 * distance_ * std::tan(glm::radians(fieldOfView_) / 2);
    target_ += viewHeight * (drag.y * up - drag.x * right);
  }

  /// Positive notches of the wheel move closer.
  void zoom(double notches) {
    distance_ = std::clamp(distance_ * std::pow(0.9, notches), 1e-2, 1e4);
  }

  Camera camera() const {
    const glm::dvec3 eye = target_ + distance_ * towardsEye();
    return {{eye.x, eye.y, eye.z}, {target_.x, target_.y, target_.z}, fieldOfView_};
  }

 private:
  /// It stops just short of straight up, where "up" on the screen would have no meaning.
  void tiltTo(double elevation) {
    constexpr double steepest = std::numbers::pi / 2 - 0.01;
    elevation_ = std::clamp(elevation, -steepest, steepest);
  }

  glm::dvec3 towardsEye() const {
    return {std::cos(elevation_) * std::sin(azimuth_), std::sin(elevation_),
            std::cos(elevation_) * std::cos(azimuth_)};
  }

  glm::dvec3 target_;
  double distance_;
  double azimuth_;    ///< about y, from +z towards +x
  double elevation_;  ///< above the horizontal
  double fieldOfView_;
};

}  // namespace tumble::graphics
