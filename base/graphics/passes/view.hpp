// A camera and a screen, turned into the transforms and lengths that drawing needs.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "base/picture/picture.hpp"

namespace tumble::graphics {

constexpr int shadowMapTexels = 1536;  ///< along each side

/// Every length here comes from the camera and none from the figures, so a scene looks the same at
/// any scale and a body that flies away disturbs nothing.
struct View {
  /// A camera that makes no sense (not finite, or on its target) is replaced by one that does.
  View(const Camera& camera, glm::ivec2 size);

  bool operator==(const View&) const = default;

  /// The width of a pixel at a point, in metres.
  float pixelWidthAt(glm::vec3 point) const { return pixelAngle * glm::distance(eye, point); }

  glm::ivec2 screenSize;
  glm::vec3 eye;
  glm::vec3 sun;       ///< unit, towards the light
  float sceneScale;    ///< from the eye to the target
  float nearDistance;  ///< there is no far limit, so depth is 1 - nearDistance / distance
  float pixelAngle;    ///< the width of a pixel at distance 1
  float penScale;      ///< multiplies the sizes of lines and letters, which are given for 720 rows
  glm::mat4 worldFromView;
  glm::mat4 clipFromWorld;
  glm::mat4 shadowFromWorld;  ///< to the shadow map's coordinates and depth, each from 0 to 1
  float shadowTexel;          ///< its width in metres
};

/// `camera` if it is usable, or else the default one; its field of view is kept within reason.
Camera usableCamera(const Camera& camera);

/// A round length (1, 2 or 5 times a power of ten) for floor tiles that suit this camera.
float tileSizeFor(const Camera& camera);

inline glm::dvec3 toVector(const std::array<double, 3>& v) {
  return {v[0], v[1], v[2]};
}

/// The figure's three axes and its origin.
inline glm::mat4x3 columnsOf(const Figure& figure) {
  return glm::make_mat4x3(figure.worldFromFigure.data());
}

inline glm::vec3 axisLengths(const glm::mat3& axes) {
  return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

}  // namespace tumble::graphics
