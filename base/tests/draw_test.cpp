#include "base/physics/draw.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "base/physics/sketch.hpp"

namespace tumble {
namespace {

Vec3 columnOf(const Figure& figure, std::size_t column) {
  return Eigen::Vector3f(&figure.worldFromFigure[3 * column]).cast<double>();
}

TEST(Draw, TransformsNestAndPopRestoresThePen) {
  beginSketch();
  draw::translate({1, 0, 0});
  draw::push();
  draw::rotate(Quat(Eigen::AngleAxisd(std::numbers::pi / 2, Vec3::UnitZ())));
  draw::scale({2, 2, 2});
  draw::wireframe(true);
  draw::arrow({1, 0, 0}, {0, 1, 0});
  draw::pop();
  draw::pop();  // one too many does no harm
  draw::sphere({0, 0, 3}, 0.5);
  const std::vector<Figure> figures = endSketch();

  ASSERT_EQ(figures.size(), 2U);
  EXPECT_TRUE(columnOf(figures[0], 3).isApprox(Vec3(1, 2, 0), 1e-6));
  EXPECT_TRUE(columnOf(figures[0], 0).isApprox(Vec3(-2, 0, 0), 1e-6));
  EXPECT_EQ(figures[0].style, Figure::Style::Wireframe);
  EXPECT_EQ(columnOf(figures[1], 3), Vec3(1, 0, 3));
  EXPECT_EQ(columnOf(figures[1], 0), Vec3(0.5, 0, 0));
  EXPECT_EQ(figures[1].style, Figure::Style::Plain);
}

TEST(Draw, ASketchIsBoundedAndNothingIsKeptOutsideOne) {
  draw::axes();
  EXPECT_TRUE(endSketch().empty());
  beginSketch();
  for (std::size_t i = 0; i < 2 * maxSketchFigures; ++i)
    draw::text(Vec3::Zero(), std::string(999, 'x'));
  const std::vector<Figure> figures = endSketch();
  EXPECT_EQ(figures.size(), maxSketchFigures);
  EXPECT_EQ(figures[0].text.size(), maxSketchText);
}

}  // namespace
}  // namespace tumble
