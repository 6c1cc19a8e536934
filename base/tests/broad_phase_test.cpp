#include "base/rigid-bodies/broad_phase.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/rigid-bodies/scene/scene.hpp"

namespace tumble::rigid {
namespace {

RigidBody ballAt(const Vec3& position, double radius) {
  RigidBody ball;
  ball.shape = Shape::sphere(radius);
  ball.position = position;
  return ball;
}

TEST(BroadPhase, FindsEachTouchingPairOnceAndNoDistantOne) {
  for (const std::size_t count : {10U, 600U}) {
    std::mt19937 engine(static_cast<unsigned>(count));
    std::uniform_real_distribution<double> within(-1, 1);
    std::vector<RigidBody> bodies;
    while (bodies.size() < count) {
      const Vec3 position{within(engine), within(engine), within(engine)};
      bodies.push_back(
          ballAt(3 * position, bodies.size() % 97 == 0 ? 2 : 0.2 + 0.1 * within(engine)));
      bodies.back().fixed = bodies.size() % 5 == 0;
    }
    const auto pairs = overlappingBounds(bodies, 0);
    EXPECT_TRUE(std::is_sorted(pairs.begin(), pairs.end()));
    EXPECT_EQ(std::adjacent_find(pairs.begin(), pairs.end()), pairs.end());
    for (BodyId a = 0; a < count; ++a) {
      for (BodyId b = a + 1; b < count; ++b) {
        const Vec3 offset = bodies[a].position - bodies[b].position;
        const double reach = bodies[a].shape.radius() + bodies[b].shape.radius() + 0.01;
        const bool near =
            offset.cwiseAbs().maxCoeff() <= reach && !(bodies[a].fixed && bodies[b].fixed);
        ASSERT_EQ(std::binary_search(pairs.begin(), pairs.end(), std::pair(a, b)), near)
            << a << " " << b;
      }
    }
  }
}

TEST(BroadPhase, GivesOnlyThePairsWithABodyThatHasMoved) {
  std::vector<RigidBody> bodies{planeBody({{0, 0, 0}, {0, 1, 0}})};
  std::vector<Eigen::AlignedBox3d> boxes(1);
  for (int i = 1; i <= 50; ++i) {
    bodies.push_back(ballAt({1.0 * i, 0, 0}, 0.1));
    boxes.emplace_back(Vec3(i - 0.6, -0.6, -0.6), Vec3(i + 0.6, 0.6, 0.6));
  }
  std::vector<bool> moved(bodies.size());
  moved[7] = moved[8] = true;
  EXPECT_EQ(overlappingBounds(bodies, boxes, moved),
            (std::vector<std::pair<BodyId, BodyId>>{{0, 7}, {0, 8}, {6, 7}, {7, 8}, {8, 9}}));
}

TEST(BroadPhase, PairsATiltedPlaneWithWhatIsNearOrBehindIt) {
  const std::vector<RigidBody> bodies{planeBody({{1, 0, 0}, {-0.6, 0.8, 0}}),
                                      ballAt({1, 0.1, 5}, 0.1), ballAt({1, 2, 0}, 0.1),
                                      ballAt({9, -9, 0}, 0.1)};
  EXPECT_EQ(overlappingBounds(bodies, 0), (std::vector<std::pair<BodyId, BodyId>>{{0, 1}, {0, 3}}));
}

TEST(BroadPhase, LooksAheadAlongTheVelocity) {
  std::vector<RigidBody> bodies{ballAt({0, 0, 0}, 0.1), ballAt({1, 0, 0}, 0.1)};
  bodies[0].velocity.x() = 100;
  EXPECT_TRUE(overlappingBounds(bodies, 0).empty());
  EXPECT_EQ(overlappingBounds(bodies, 0.02).size(), 1U);
}

TEST(BroadPhase, SurvivesBodiesThatHaveBlownUp) {
  std::vector<RigidBody> bodies{ballAt({NAN, 0, 0}, 1), ballAt({1e300, 0, 0}, 1),
                                ballAt({0.5, 0, 0}, 1)};
  for (int i = 0; i < 50; ++i) bodies.push_back(ballAt({5.0 * i, 0, 0}, 1));
  EXPECT_EQ(overlappingBounds(bodies, 0), (std::vector<std::pair<BodyId, BodyId>>{{2, 3}}));
}

}  // namespace
}  // namespace tumble::rigid
