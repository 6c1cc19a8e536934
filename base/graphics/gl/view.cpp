#include "base/graphics/gl/view.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace tumble::graphics {
namespace {

double distanceToTarget(const Camera& camera) {
  return glm::distance(toVector(camera.position), toVector(camera.target));
}

}  // namespace

Camera usableCamera(const Camera& camera) {
  const double distance = distanceToTarget(camera);
  if (!(distance > 1e-6 && distance < 1e9 && std::isfinite(camera.fieldOfView))) return {};
  return {camera.position, camera.target, std::clamp(camera.fieldOfView, 1.0, 150.0)};
}

float tileSizeFor(const Camera& camera) {
  const double wanted = distanceToTarget(usableCamera(camera)) / 8;
  const double power = std::pow(10, std::floor(std::log10(wanted)));
  const double digit = wanted / power;
  return static_cast<float>(power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1));
}

View::View(const Camera& camera, glm::ivec2 size) : screenSize(size) {
  const Camera usable = usableCamera(camera);
  const float fieldOfView = glm::radians(static_cast<float>(usable.fieldOfView));
  const glm::vec2 pixels(size);
  eye = toVector(usable.position);
  target = toVector(usable.target);
  sun = glm::normalize(glm::vec3(-0.40F, 0.82F, 0.42F));
  sceneScale = glm::distance(eye, target);
  nearDistance = sceneScale / 100;
  pixelAngle = 2 * std::tan(fieldOfView / 2) / pixels.y;
  penScale = std::clamp(std::min(pixels.y / 720, pixels.x / 960), 0.6F, 4.0F);

  const bool looksAlongY = std::abs(eye.y - target.y) > 0.99999F * sceneScale;
  const glm::vec3 up = looksAlongY ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
  const glm::mat4 viewFromWorld = glm::lookAt(eye, target, up);
  worldFromView = glm::inverse(viewFromWorld);
  clipFromWorld =
      glm::infinitePerspective(fieldOfView, pixels.x / pixels.y, nearDistance) * viewFromWorld;
}

}  // namespace tumble::graphics
