#include "base/graphics/window/orbit_camera.hpp"

#include <gtest/gtest.h>

namespace tumble::graphics {
namespace {

TEST(OrbitCamera, StartsWhereTheSceneSays) {
  const Camera start{{1, 2, -3}, {0, 1, 0}};
  EXPECT_LT(glm::distance(toVector(OrbitCamera(start).camera().position), toVector(start.position)),
            1e-12);
}

TEST(OrbitCamera, OrbitKeepsItsDistanceAndStopsShortOfThePole) {
  OrbitCamera orbit({{0, 0, 5}, {0, 0, 0}});
  orbit.orbit({0, 3});
  EXPECT_NEAR(glm::length(toVector(orbit.camera().position)), 5, 1e-12);
  EXPECT_GT(orbit.camera().position[2], 0);
}

TEST(OrbitCamera, PanKeepsTheTargetUnderThePointer) {
  OrbitCamera orbit({});
  orbit.pan({0.25, 0.1});
  const glm::vec4 clip = View(orbit.camera(), {100, 100}).clipFromWorld * glm::vec4(0, 0, 0, 1);
  EXPECT_NEAR(clip.x / clip.w, 0.5, 1e-5);
  EXPECT_NEAR(clip.y / clip.w, -0.2, 1e-5);
}

}  // namespace
}  // namespace tumble::graphics
