#include "base/graphics/window/picking.hpp"

#include <gtest/gtest.h>

namespace tumble::graphics {
namespace {

const View frontView({{0, 0, 5}, {0, 0, 0}}, {800, 600});

glm::dvec2 pixelOf(glm::vec3 point) {
  const glm::vec4 clip = frontView.clipFromWorld * glm::vec4(point, 1);
  return (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * glm::vec2(400, 300);
}

TEST(Picking, FindsTheNearestActorAndThePointOnIt) {
  const std::vector<Actor> actors{
      {.id = 4, .name = "far", .halfSizes = {1, 1, 1}, .position = {0, 0, -3}},
      {.id = 7, .name = "near", .halfSizes = {0.2, 0.2, 0.2}, .position = {0, 0, 1}}};
  const Pick middle = pick(actors, frontView, {400, 300}).value();
  EXPECT_EQ(middle.actor, 7);
  EXPECT_NEAR(middle.depth, 3.8, 1e-6);
  EXPECT_EQ(pick(actors, frontView, pixelOf({0.8F, 0, -3})).value().actor, 4);
  EXPECT_FALSE(pick(actors, frontView, {5, 5}));
}

TEST(Picking, FollowsABoxAsItIsTurned) {
  // Long in its own x, and turned a quarter about z, so that it stands upright.
  const Actor rod{.name = "rod",
                  .shape = Figure::Kind::Box,
                  .halfSizes = {1, 0.1, 0.1},
                  .rotation = {std::sqrt(0.5), 0, 0, std::sqrt(0.5)}};
  EXPECT_FALSE(pick({rod}, frontView, pixelOf({0.8F, 0, 0})));
  const Pick top = pick({rod}, frontView, pixelOf({0, 0.8F, 0.1F})).value();
  EXPECT_LT(glm::distance(top.grip, glm::dvec3(0.8, 0, 0.1)), 1e-5);
  EXPECT_LT(glm::distance(worldFromActor(rod, top.grip), glm::dvec3(0, 0.8, 0.1)), 1e-5);
}

TEST(Picking, ASpeckCanBeHit) {
  EXPECT_TRUE(pick({{.name = "speck"}}, frontView, {403, 302}));
}

}  // namespace
}  // namespace tumble::graphics
