// A camera that the mouse moves over a sphere about its target.
#pragma once

#include <glm/glm.hpp>

#include "base/picture/picture.hpp"

namespace tumble::graphics {

/// A drag is measured in window heights, with y down. The scene follows the pointer.
class OrbitCamera {
 public:
  explicit OrbitCamera(const Camera& start);

  void orbit(glm::dvec2 drag);
  void pan(glm::dvec2 drag);

  /// Positive notches of the wheel move closer.
  void zoom(double notches);

  Camera camera() const;

 private:
  glm::dvec3 towardsEye() const;

  glm::dvec3 target_;
  double distance_;
  double azimuth_;    ///< about y, from +z towards +x
  double elevation_;  ///< above the horizontal
  double fieldOfView_;
};

}  // namespace tumble::graphics
