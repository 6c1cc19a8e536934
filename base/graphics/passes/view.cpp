#include "base/graphics/passes/view.hpp"

#include <algorithm>
#include <cmath>

namespace tumble::graphics {

Camera usableCamera(const Camera& camera) {
  const double distance = glm::distance(toVector(camera.position), toVector(camera.target));
  if (!(distance > 1e-6 && distance < 1e9 && std::isfinite(camera.fieldOfView))) return {};
  return {camera.position, camera.target, std::clamp(camera.fieldOfView, 1.0, 150.0)};
}

float tileSizeFor(const Camera& camera) {
  const Camera usable = usableCamera(camera);
  const double wanted = glm::distance(toVector(usable.position), toVector(usable.target)) / 8;
  const double power = std::pow(10, std::floor(std::log10(wanted)));
  const double digit = wanted / power;
  return static_cast<float>(power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1));
}

View::View(const Camera& camera, glm::ivec2 size) : screenSize(size) {
  const Camera usable = usableCamera(camera);
  const float fieldOfView = glm::radians(static_cast<float>(usable.fieldOfView));
  const glm::vec2 pixels(size);
  eye = toVector(usable.position);
  const glm::vec3 target = toVector(usable.target);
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

  // The shadow map covers a square about the target, well wider than the view there. Fitting it to
  // the solids instead would make shadows crawl as they move, and blur when one flies away.
  const float mapWidth = 2.8F * (pixelWidthAt(target) * pixels.y);
  shadowTexel = mapWidth / shadowMapTexels;
  shadowFromWorld = glm::scale(glm::translate(glm::mat4(1), glm::vec3(0.5F)),
                               glm::vec3(1, 1, -0.25F) / mapWidth) *
                    glm::lookAt(target, target - sun, {0, 1, 0});
}

}  // namespace tumble::graphics
