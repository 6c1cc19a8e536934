// ccd.solve (handout section 4.2): cyclic coordinate descent.
#include "base/ik/hooks.hpp"

namespace tumble::ik {

// No turn takes the tip further from the target, so the distance falls with each sweep. It need not
// fall to zero, which is why the sweeps are counted.
std::size_t solveCcd(Chain& chain, const Vec2& target, const Descent& descent) {
  const auto miss = [&] { return (jointPositions(chain).back() - target).norm(); };
  std::size_t sweeps = 0;
  while (sweeps < descent.maxSweeps && miss() > descent.tolerance) {
    for (std::size_t i = chain.bones.size(); i-- > 0;) aimJoint(chain, i, target, descent.damping);
    ++sweeps;
  }
  return sweeps;
}

}  // namespace tumble::ik
