// What the checks of contact tests share. Any number of contacts will do, in any order, at any
// points of the overlap; the depth is for the solution's own use and is not checked.
#pragma once

#include "grader/rigid-bodies/checks/fixture.hpp"

namespace tumble::rigid {

/// The handout lets a test report bodies as touching up to this far apart, in m.
constexpr double contactMargin = 0.01;

/// A test changes its answer within this of where the two touch: past the margin, and the slop.
constexpr double edgeTolerance = contactMargin + negligible;

/// A mistake that, for some reason that the check knows, would explain whatever goes wrong next.
struct Suspicion {
  std::string cause;
  bool seen = false;
};

class ContactCheck : public RigidCheck {
 protected:
  /// The solution's contacts. If it has all its normals the other way round, they are turned back.
  Contacts test(const Pair& pair);

  /// There are contacts, each lies in the overlap, and each has this normal.
  void requireTouching(const Pair& pair, const Contacts& contacts, const Vec3& normal,
                       const std::vector<Suspicion>& suspicions = {});

  /// The same for two boxes. A sample near an edge may rightly give the normal of a neighbouring
  /// face, so one contact must have this normal and none may oppose it.
  void requireBoxesTouching(const Pair& pair, const Contacts& contacts, const Vec3& normal,
                            const std::vector<Suspicion>& suspicions = {});

  void requireApart(const Pair& pair, double gap, const std::vector<Suspicion>& suspicions = {});

  /// Both bodies, turned and shifted together. `normal` is turned with them.
  Pair anywhere(const Pair& pair, Vec3& normal);

  /// A gap that is safely more than the margin.
  double drawGap() { return random.between(2 * contactMargin, 4 * contactMargin); }

  /// An overlap of up to `most`. The last draw of each round is only just past the slop.
  double drawOverlap(int draw, double most) {
    return draw % draws == draws - 1 ? countedOverlap : random.between(0.005, most);
  }

 private:
  /// Sets a point that is outside the overlap against each place where a solution may put it.
  void noteUsualPoints(const Pair& pair, const Vec3& point, const Vec3& normal);
};

}  // namespace tumble::rigid
