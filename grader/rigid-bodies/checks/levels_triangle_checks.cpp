// levels.triangle: the nearest point of a triangle.
#include "grader/rigid-bodies/checks/levels_fixture.hpp"

namespace tumble::rigid {
namespace {

using LevelsTriangle = LevelCheck;

TEST_F(LevelsTriangle, Face) {
  inCase("the point is over the triangle");
  for (int draw = 0; draw < draws; ++draw) {
    const Triangle flat = drawTriangle(false);
    const double towardsB = random.between(0.1, 0.4), towardsC = random.between(0.1, 0.4);
    requireNearest(draw, flat, towardsB * flat.b + towardsC * flat.c, Vec3::Zero());
  }
}

TEST_F(LevelsTriangle, Edge) {
  inCase("the point is beside an edge");
  for (int draw = 0; draw < draws; ++draw) {
    const Triangle flat = drawTriangle(false);
    const Vec3 answer = flat.b + random.between(0.15, 0.4) * (flat.c - flat.b);
    requireNearest(draw, flat, answer, random.between(0.1, 1.2) * outFrom(flat.b, flat.c));
  }
}

// Beyond a corner is all that lies between the directions in which its two edges face.
TEST_F(LevelsTriangle, Corner) {
  inCase("the point is beyond a corner");
  for (int draw = 0; draw < 2 * draws; ++draw) {
    const Triangle flat = drawTriangle(false);
    const double share = random.between(0.1, 0.9);
    const Vec3 between = share * outFrom(flat.a, flat.b) + (1 - share) * outFrom(flat.b, flat.c);
    requireNearest(draw, flat, flat.b, random.between(0.3, 1.2) * between.normalized());
  }
}

}  // namespace
}  // namespace tumble::rigid
