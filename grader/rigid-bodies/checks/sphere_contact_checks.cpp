// spheres.detect: the contacts of a sphere with a sphere and with a plane.
#include "grader/rigid-bodies/checks/contact_fixture.hpp"

namespace tumble::rigid {
namespace {

using SpheresDetect = ContactCheck;

TEST_F(SpheresDetect, Pair) {
  for (int draw = 0; draw < draws; ++draw) {
    // Radii on both sides of 1 m, since squaring shrinks the ones and grows the others.
    Pair pair{drawSphere(), drawSphere()};
    (draw % 2 == 0 ? pair.a : pair.b).shape = Shape::sphere(random.between(1.1, 1.6));
    if (draw >= 4) pair = {drawSphere(), drawSphere()};
    const double reach = pair.a.shape.radius() + pair.b.shape.radius();
    const Vec3 normal = random.direction();
    const auto at = [&](double distance) {
      pair.a.position = pair.b.position + distance * normal;
      return pair;
    };
    const auto touches = [&](double distance) { return !test(at(distance)).empty(); };
    const auto endsAt = [&](double edge, double within = countedOverlap) {
      return touches(edge - within) && !touches(edge + within);
    };
    const std::vector<Suspicion> suspicions{
        {"no-contacts", !touches(0.05) && !touches(reach + 1)},
        {"one-radius", endsAt(pair.a.shape.radius()) || endsAt(pair.b.shape.radius()) ||
                           endsAt(2 * pair.a.shape.radius()) || endsAt(2 * pair.b.shape.radius())},
        {"squared-distance", endsAt(std::sqrt(reach)) || endsAt(reach * reach)}};
    const bool rightReach = endsAt(reach, 2 * contactMargin);

    const Pair overlapping = at(reach - drawOverlap(draw, 0.08));
    // This is the one check that takes the normal's sign as the solution gives it.
    given("{}", describe(overlapping));
    const Contacts contacts = contactsOf(overlapping);
    if (draw < 2)
      noteEdge("the distance between the centres at which you first find a contact", touches, 0.01,
               9, reach, edgeTolerance);
    requireTouching(overlapping, contacts, normal,
                    rightReach ? std::vector<Suspicion>{} : suspicions);
    const double gap = drawGap();
    requireApart(at(reach + gap), gap, suspicions);
  }

  // No normal is the right one here. Any will do, or no contact at all, but not NaN.
  Pair same{drawSphere(), drawSphere()};
  same.a.position = same.b.position;
  for (const Contact& contact : test(same)) {
    EXPECT_TRUE(holds(contact.normal.allFinite() && contact.point.allFinite(),
                      "the centres coincide, and the contact has a NaN")
                    .suspectIf("zero-distance", true));
  }
}

TEST_F(SpheresDetect, Plane) {
  for (int draw = 0; draw < draws; ++draw) {
    const Pair level{drawSphere(), floorBody()};
    const double radius = level.a.shape.radius();
    Vec3 normal = upwards;
    Pair pair = draw == 0 ? level : anywhere(level, normal);
    const Vec3 foot = pair.a.position - normal * level.a.position.y();
    const auto at = [&](double height) {
      pair.a.position = foot + height * normal;
      return pair;
    };
    const auto touches = [&](double height) { return !test(at(height)).empty(); };
    // The first draw has shown whether the test is right on a level floor.
    const std::vector<Suspicion> suspicions{
        {"level-floor", draw == 1},
        {"floor-centre", touches(-0.02) && !touches(0.02)},
        {"no-contacts", !touches(-0.02) && !touches(0.02) && !touches(radius + 1)}};

    const Pair shallow = at(radius - drawOverlap(draw, 0.08));
    const Contacts contacts = test(shallow);
    inCase(draw == 0 ? "the sphere dips a little into a level floor"
                     : "the sphere dips a little into a tilted plane away from the origin");
    if (draw < 2)
      noteEdge("the centre's height over the plane at which you first find a contact", touches, -7,
               7, radius, edgeTolerance);
    requireTouching(shallow, contacts, normal, suspicions);
    const double gap = drawGap();
    requireApart(at(radius + gap), gap, suspicions);
    const Pair deep = at(-0.3 * radius);
    inCase("the centre is just behind the plane");
    requireTouching(deep, test(deep), normal);
    // Its point is not judged, as the centre's foot on the plane is now outside the sphere.
    inCase("the whole sphere is behind the plane");
    EXPECT_TRUE(holds(touches(-2.5 * radius), "the two overlap, but no contact was found"));
  }
}

}  // namespace
}  // namespace tumble::rigid
