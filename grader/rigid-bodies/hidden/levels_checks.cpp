// The hidden check of the part `levels`.
#include "grader/rigid-bodies/checks/levels_fixture.hpp"

namespace tumble::rigid {
namespace {

using LevelsTriangle = LevelCheck;

// Near a wide angle, a point can be outside two edges and still be nearest to the middle of one.
TEST_F(LevelsTriangle, Blunt) {
  inCase("the triangle has a wide angle, and the point is outside both edges that meet there");
  for (int draw = 0; draw < draws; ++draw) {
    const Triangle flat = drawTriangle(true);
    const Vec3 answer = random.between(0.1, 0.2) * flat.b;
    requireNearest(draw, flat, answer, random.between(0.8, 1.4) * outFrom(flat.a, flat.b));
  }
}

}  // namespace
}  // namespace tumble::rigid
