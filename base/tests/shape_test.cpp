#include "base/rigid-bodies/shape.hpp"

#include <gtest/gtest.h>

namespace tumble::rigid {
namespace {

void expectDistance(const Shape& shape, const Vec3& point, double distance, const Vec3& normal) {
  const SurfaceDistance found = shape.collisionTest(point);
  EXPECT_NEAR(found.distance, distance, 1e-12) << point.transpose();
  EXPECT_TRUE(found.normal.isApprox(normal)) << found.normal.transpose();
}

TEST(Shape, DistanceToABoxFromAFaceAnEdgeACornerAndInside) {
  const Shape box = Shape::box({1, 2, 3});
  expectDistance(box, {0.5, -2.25, 1}, 0.25, {0, -1, 0});
  expectDistance(box, {4, 6, 0}, 5, {0.6, 0.8, 0});
  expectDistance(box, {-2, 4, 5}, 3, Vec3(-1, 2, 2) / 3);
  expectDistance(box, {0.2, 0.5, -2.9}, -0.1, {0, 0, -1});
}

TEST(Shape, DistanceToASphereAndAPlane) {
  expectDistance(Shape::sphere(2), {3, 0, 4}, 3, {0.6, 0, 0.8});
  expectDistance(Shape::plane(), {7, -0.5, 9}, -0.5, {0, 1, 0});
}

TEST(Shape, TheCentreHasAUnitNormal) {
  for (const Shape& shape : {Shape::sphere(0.5), Shape::box({0.5, 1, 2})}) {
    EXPECT_DOUBLE_EQ(shape.collisionTest(Vec3::Zero()).distance, -0.5);
    EXPECT_DOUBLE_EQ(shape.collisionTest(Vec3::Zero()).normal.norm(), 1);
  }
}

TEST(Shape, SamplesLieOnTheSurfaceAndAreFewEvenForAThinPlank) {
  for (const Vec3& halfSizes : {Vec3(1, 1, 1), Vec3(0.001, 5, 2)}) {
    const Shape box = Shape::box(halfSizes);
    EXPECT_GT(box.collisionSamples().size(), 50U);
    EXPECT_LT(box.collisionSamples().size(), 250U);
    for (const Vec3& sample : box.collisionSamples())
      EXPECT_EQ(box.collisionTest(sample).distance, 0);
  }
}

TEST(Shape, SamplesHoldABoxUpOnAnEqualOneAtAllFourCorners) {
  const Shape cube = Shape::box({0.25, 0.25, 0.25});
  for (const double offset : {0.0, 1e-9, 1e-3}) {
    Eigen::AlignedBox3d support;
    for (const Vec3& sample : cube.collisionSamples()) {
      const SurfaceDistance found = cube.collisionTest(sample + Vec3(offset, 0.497, offset));
      if (found.distance > 0) continue;
      EXPECT_EQ(found.normal, Vec3(0, 1, 0));
      support.extend(sample);
    }
    EXPECT_GT(support.sizes().x(), 0.45);
    EXPECT_GT(support.sizes().z(), 0.45);
  }
}

}  // namespace
}  // namespace tumble::rigid
