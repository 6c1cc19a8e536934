// levels.edges (handout section 6.3): no bump where two triangles meet.
#include <algorithm>

#include "base/rigid-bodies/level_hooks.hpp"

namespace tumble::rigid {
namespace {

constexpr double rounding = 1e-5;  // m

}  // namespace

// A contact keeps the sphere in front of a plane: the one through its point, across its normal.
// Whatever lies on or behind that plane is then out of reach, and needs no contact of its own.
std::vector<Contact> withoutInnerEdges(const RigidBody& /*sphere*/, const Mesh& /*mesh*/,
                                       const std::vector<Contact>& contacts) {
  std::vector<Contact> deepestFirst = contacts;
  std::sort(deepestFirst.begin(), deepestFirst.end(),
            [](const Contact& a, const Contact& b) { return a.depth > b.depth; });
  std::vector<Contact> kept;
  for (const Contact& contact : deepestFirst) {
    const auto hides = [&](const Contact& deeper) {
      return deeper.normal.dot(contact.point - deeper.point) < rounding;
    };
    if (std::none_of(kept.begin(), kept.end(), hides)) kept.push_back(contact);
  }
  return kept;
}

}  // namespace tumble::rigid
