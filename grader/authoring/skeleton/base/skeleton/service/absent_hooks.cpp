// What runs in place of a hook that a solution does not define. Every hook needs one.
#include "base/skeleton/hooks.hpp"

namespace tumble::exercise {

Vec3 forceOn(const Ball&, const Vec3&) {
  notAttempted("base.force");
}

void moveOn(Ball&, const Vec3&, double) {
  notAttempted("base.step");
}

}  // namespace tumble::exercise
