#include "base/graphics/video/tween.hpp"

#include <gtest/gtest.h>

#include "base/graphics/tests/scripted_animation.hpp"
#include "base/graphics/video/exposure.hpp"

namespace tumble::graphics {
namespace {

/// It moves at 3 m/s and turns at 10 rad/s, a whole radian in each step.
Picture spinningBox(double time) {
  Picture picture;
  picture.figures = {placed(Figure::Kind::Box, {3 * time, 0, 0}, {0.1F, 0.2F, 0.4F}, {1, 0, 0},
                            10 * static_cast<float>(time), {1, 2, 3})};
  return picture;
}

TEST(Tween, GivesSteadyMotionExactlyBetweenSteps) {
  ScriptedAnimation animation({.camera = {}, .dt = 0.1}, spinningBox);
  Tween tween(animation, {});
  for (const double time : {0.0, 0.025, 0.05, 0.1, 0.37, 0.99}) {
    const Picture picture = tween.at(time);
    const Figure exact = spinningBox(time).figures[0];
    EXPECT_NEAR(picture.time, time, 1e-7);
    for (std::size_t i = 0; i < 12; ++i) {
      EXPECT_NEAR(picture.figures[0].worldFromFigure[i], exact.worldFromFigure[i], 1e-5) << time;
    }
  }
}

TEST(Tween, DoesNotSlideOneDrawingIntoAnother) {
  Picture earlier = spinningBox(0);
  Picture later = spinningBox(0.1);
  const auto dot = [](float x) {
    Figure figure = placed(Figure::Kind::Point, {x, 0, 0}, glm::vec3(1), {0, 0, 0});
    figure.style = Figure::Style::Plain;
    return figure;
  };
  earlier.figures.push_back(dot(1));
  later.figures.insert(later.figures.end(), {dot(5), dot(1)});
  const Picture between = blend(earlier, later, 0.5F);
  EXPECT_FLOAT_EQ(between.figures[0].worldFromFigure[9], 0.15F);
  EXPECT_EQ(between.figures[1].worldFromFigure[9], 1);
}

TEST(Exposure, TakesMorePicturesOfFasterMotion) {
  const View view({{0, 0, 5}, {0, 0, 0}}, {1280, 720});
  const auto countFor = [&](float pixels) {
    std::vector<Picture> pictures(16);
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      const float x = pixels * view.pixelWidthAt({0, 0, 0}) * static_cast<float>(i) / 15;
      pictures[i].figures = {placed(Figure::Kind::Sphere, {x, 0, 0}, glm::vec3(0.1F), {0, 0, 0})};
    }
    return worthDrawing(pictures, view).size();
  };
  EXPECT_EQ(countFor(0), 1);
  EXPECT_EQ(countFor(7), 4);
  EXPECT_EQ(countFor(100), 16);
}

TEST(Exposure, DevelopsTheMean) {
  Exposure exposure;
  Image image{1, 1, {{0, 255, 10, 255}}};
  exposure.add(image);
  exposure.add({1, 1, {{100, 255, 20, 255}}});
  exposure.develop(image);
  EXPECT_EQ(image.pixels[0], (Pixel{50, 255, 15, 255}));
}

}  // namespace
}  // namespace tumble::graphics
