#include "grader/rigid-bodies/checks/contact_fixture.hpp"

namespace tumble::rigid {
namespace {

Comparison suspectAll(Comparison comparison, const std::vector<Suspicion>& suspicions) {
  for (const auto& [cause, seen] : suspicions) comparison.suspectIf(cause, seen);
  return comparison;
}

Comparison inOverlap(const Pair& pair, const Vec3& point,
                     const std::vector<Suspicion>& suspicions) {
  const auto outside = [&](const Vec3& at) {
    return std::max(distanceFrom(pair.a, at), distanceFrom(pair.b, at));
  };
  const auto wouldFit = [&](const Vec3& other) { return outside(other) <= contactMargin; };
  Comparison inside =
      atMost("distance of the contact point " + show(point) + " from the overlap", outside(point),
             contactMargin + roundingOf(pair.a.position.norm() + pair.b.position.norm()));
  inside = suspectAll(inside, suspicions);
  for (const RigidBody* body : {&pair.a, &pair.b}) {
    if (body->shape.kind() == Shape::Kind::Sphere) {
      inside.suspectIf("point-at-centre", (point - body->position).norm() < negligible)
          .suspectIf("point-far-side", wouldFit(2 * body->position - point));
    }
    if (body->shape.kind() != Shape::Kind::Plane) {
      inside.suspectIf("point-in-body", wouldFit(placeOf(*body, point)))
          .suspectIf("no-translation", wouldFit(body->position + point));
    }
  }
  const Vec3 midway = (pair.a.position + pair.b.position) / 2;
  return inside.suspectIf("point-midway", (point - midway).norm() < negligible)
      .suspectIf("uninitialised", point.hasNaN());
}

Comparison anyContact(const Contacts& contacts, const std::vector<Suspicion>& suspicions) {
  return suspectAll(holds(!contacts.empty(), "the two overlap, but no contact was found"),
                    suspicions);
}

Comparison normalOf(const Pair& pair, const Vec3& got, const Vec3& right, double tolerance,
                    const std::vector<Suspicion>& suspicions) {
  Comparison normal = suspectAll(near("normal of the contact", got, right, tolerance), suspicions);
  normal.suspect("normal-reversed", -right)
      .suspectIf("normal-not-unit", got.normalized().isApprox(right, tolerance))
      .suspectIfNan("zero-distance");
  for (const RigidBody* body : {&pair.a, &pair.b}) {
    if (body->shape.kind() != Shape::Kind::Box) continue;
    const Vec3 inBody = body->rotation.inverse() * right;
    normal.suspect("normal-in-body", inBody)
        .suspect("inverse-rotation", body->rotation.inverse() * inBody);
  }
  return normal;
}

}  // namespace

Contacts ContactCheck::test(const Pair& pair) {
  given("{}", describe(pair));
  Contacts contacts = contactsOf(pair);
  const Vec3 wayOut = pair.b.shape.kind() == Shape::Kind::Plane
                          ? pair.b.rotation * upwards
                          : Vec3(pair.a.position - pair.b.position);
  double lift = 0;
  for (const Contact& contact : contacts) lift += contact.normal.dot(wayOut);
  if (lift < 0 && adoptReversedNormals()) {
    for (Contact& contact : contacts) contact.normal *= -1;
  }
  return contacts;
}

void ContactCheck::requireTouching(const Pair& pair, const Contacts& contacts, const Vec3& normal,
                                   const std::vector<Suspicion>& suspicions) {
  given("{}", describe(pair));
  ASSERT_TRUE(anyContact(contacts, suspicions));
  for (const Contact& contact : contacts) {
    EXPECT_TRUE(normalOf(pair, contact.normal, normal, typedConstant, suspicions));
    const Comparison inside = inOverlap(pair, contact.point, suspicions);
    if (!inside.passed()) noteUsualPoints(pair, contact.point, normal);
    EXPECT_TRUE(inside);
  }
}

void ContactCheck::noteUsualPoints(const Pair& pair, const Vec3& point, const Vec3& normal) {
  const bool isA = pair.a.shape.kind() == Shape::Kind::Sphere;
  const RigidBody& sphere = isA ? pair.a : pair.b;
  if (sphere.shape.kind() != Shape::Kind::Sphere) return;
  const Vec3 outward = isA ? -normal : normal;
  const Vec3 onSphere = sphere.position + sphere.shape.radius() * outward;
  const Vec3 onOther = onSphere + distanceFrom(isA ? pair.b : pair.a, onSphere) * outward;
  note(near("the contact point, if it is meant to be on a's surface", point,
            isA ? onSphere : onOther, negligible));
  note(near("the contact point, if it is meant to be on b's surface", point,
            isA ? onOther : onSphere, negligible));
  note(near("the contact point, if it is meant to be in the middle of the overlap", point,
            (onSphere + onOther) / 2, negligible));
}

void ContactCheck::requireBoxesTouching(const Pair& pair, const Contacts& contacts,
                                        const Vec3& normal,
                                        const std::vector<Suspicion>& suspicions) {
  given("{}", describe(pair));
  ASSERT_TRUE(anyContact(contacts, suspicions));
  const auto lift = [&](const Contact& contact) { return contact.normal.dot(normal); };
  const auto [worst, best] = std::ranges::minmax_element(contacts, {}, lift);
  // An iterative exact test, such as EPA, gives its normal to about 10⁻³.
  EXPECT_TRUE(normalOf(pair, best->normal, normal, 0.01, suspicions));
  EXPECT_TRUE(atMost("how far the normal " + show(worst->normal) + " opposes the way out",
                     -lift(*worst), 0.1)
                  .suspectIf("normal-one-order", lift(*worst) < -0.99));
  for (const Contact& contact : contacts) {
    EXPECT_TRUE(closely("length of a normal", contact.normal.norm(), 1));
    EXPECT_TRUE(inOverlap(pair, contact.point, {}));
  }
}

void ContactCheck::requireApart(const Pair& pair, double gap,
                                const std::vector<Suspicion>& suspicions) {
  const auto complaint = fmt::format("the two are {} m apart, but a contact was found", show(gap));
  EXPECT_TRUE(suspectAll(holds(test(pair).empty(), complaint), suspicions));
}

Pair ContactCheck::anywhere(const Pair& pair, Vec3& normal) {
  const Quat turn = random.rotation();
  const Vec3 shift = random.vector(1, 3);
  normal = turn * normal;
  return {movedBy(pair.a, turn, shift), movedBy(pair.b, turn, shift)};
}

}  // namespace tumble::rigid
