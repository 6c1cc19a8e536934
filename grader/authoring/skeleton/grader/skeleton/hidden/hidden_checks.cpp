// Checks that run only in grading. They demand nothing that the handout does not.
#include "grader/skeleton/checks/fixture.hpp"

namespace tumble::exercise {
namespace {

using BaseForce = BallCheck;

TEST_F(BaseForce, Rest) {
  Ball ball = drawBall();
  ball.velocity.setZero();
  const Vec3 gravity = random.vector(2, 9);
  given("{}, in gravity {}", describe(ball), show(gravity));
  EXPECT_TRUE(closely("the force", solution.forceOn(ball, gravity), ball.mass * gravity)

                  .suspectIfNan("zero-division"));
}

}  // namespace
}  // namespace tumble::exercise
