// contacts.separate (handout section 2.2): no overlap.
#include "base/ragdoll/hooks.hpp"

namespace tumble::ragdoll {

// The lighter ball gives way more, so that the centre of mass stays where it is.
void separate(Ball& a, Ball& b, const Gap& gap) {
  if (gap.width >= 0) return;
  const Vec3 push = -gap.width * gap.normal / (a.inverseMass() + b.inverseMass());
  a.position += a.inverseMass() * push;
  b.position -= b.inverseMass() * push;
}

}  // namespace tumble::ragdoll
