// Checks that run only in grading. They demand nothing that the handout does not.
#include "grader/skeleton/checks/fixture.hpp"

namespace tumble::exercise {
namespace {

CHECK("base.force.rest") {
  Ball ball = drawBall();
  ball.velocity.setZero();
  const Vec3 gravity = random.vector(2, 9);
  given("{}, in gravity {}", describe(ball), show(gravity));
  REQUIRE(closely("the force", solution.call<Vec3>("forceOn", ball, gravity), ball.mass * gravity)
              .suspect("no-mass", gravity)
              .suspectIfNan("zero-division"));
}

}  // namespace
}  // namespace tumble::exercise
