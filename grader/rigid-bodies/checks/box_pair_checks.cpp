// boxes.box: the contacts of two boxes, by samples or by an exact test.
#include "grader/rigid-bodies/checks/contact_fixture.hpp"

namespace tumble::rigid {
namespace {

class BoxesBox : public ContactCheck {
 protected:
  /// A small box, a, that points one corner at the top face of a large one, b. The corner is at
  /// `height` over the face, and far from the large box's own samples.
  Pair cornerOverFace(double height) {
    RigidBody large = solidBody(Shape::box(Vec3(1, 0.5, 1) + drawHalfSizes()), drawMass());
    RigidBody small = drawBox();
    const Vec3 corner = random.vector(0.8, 1);
    small.rotation = turnBy(random.between(0, 6.28) * upwards) * turnBetween(corner, -upwards);
    const Vec3 tip =
        small.rotation * Vec3(small.shape.halfSizes().cwiseProduct(corner.cwiseSign()));
    Vec3 target = random.vector(0.45, 0.6);
    target.y() = large.shape.halfSizes().y() + height;
    small.position = target - tip;
    return {small, large};
  }

  /// Deep enough for samples that keep 8% of a half size from the edges, which lose up to 2 cm.
  double drawDepth() { return random.between(0.04, 0.06); }
};

TEST_F(BoxesBox, Corner) {
  for (int draw = 0; draw < draws; ++draw) {
    Vec3 normal = upwards;
    const Pair pair = anywhere(cornerOverFace(-drawDepth()), normal);
    const Pair reversed{pair.b, pair.a};
    const Contacts forth = test(pair);
    const Contacts back = test(reversed);
    Pair sunk = pair;
    sunk.a.position = placeOf(pair.b, 0.3 * upwards);
    const bool neverFinds =
        forth.empty() && back.empty() && test(sunk).empty() && test({sunk.b, sunk.a}).empty();
    const bool sameNormal = !forth.empty() && !back.empty() &&
                            std::abs(forth[0].normal.dot(normal)) > 0.99 &&
                            forth[0].normal.dot(back[0].normal) > 0.99;
    const std::vector<Suspicion> suspicions{{"no-contacts", neverFinds},
                                            {"one-way", forth.empty() != back.empty()},
                                            {"normal-one-order", sameNormal}};
    // Blame for a missing contact goes with the order that has none.
    if (back.empty()) requireBoxesTouching(reversed, back, -normal, suspicions);
    requireBoxesTouching(pair, forth, normal, suspicions);
    requireBoxesTouching(reversed, back, -normal, suspicions);
  }
}

// The stack that the assignment asks for: equal boxes, one exactly or very nearly on the other.
TEST_F(BoxesBox, Aligned) {
  for (int draw = 0; draw < draws; ++draw) {
    const Shape shape =
        Shape::box(draw % 2 == 0 ? Vec3::Constant(random.between(0.2, 0.5)) : drawHalfSizes());
    Pair pair{solidBody(shape, 1), solidBody(shape, 1)};
    pair.a.position.y() = 2 * shape.halfSizes().y() - random.between(0.002, 0.005);
    Pair stepped = pair;
    stepped.a.position += Vec3(0.5, 0, 0.5).cwiseProduct(shape.halfSizes());
    const auto holdsUp = [&](const Contacts& contacts) {
      const auto isUpright = [](const Contact& each) { return std::abs(each.normal.y()) > 0.99; };
      return std::ranges::any_of(contacts, isUpright);
    };
    if (draw >= 2) pair.a.position += acrossNormal(random.vector(1e-4, 1e-3), upwards);
    const Suspicion edges{"edge-samples", holdsUp(test(stepped)) && !holdsUp(test(pair))};
    Vec3 normal = upwards;
    if (draw >= 4) pair = anywhere(pair, normal);
    requireBoxesTouching(pair, test(pair), normal, {edges});
  }
}

TEST_F(BoxesBox, Apart) {
  for (int draw = 0; draw < draws; ++draw) {
    const double gap = drawGap();
    Vec3 normal = upwards;
    Pair pair = anywhere(cornerOverFace(gap), normal);
    requireApart(pair, gap);
    requireApart({pair.b, pair.a}, gap);

    // A test that never finds anything has not earned this.
    pair.a.position -= (gap + drawDepth()) * normal;
    const bool finds = !test({pair.b, pair.a}).empty() || !test(pair).empty();
    EXPECT_TRUE(holds(finds, "the two overlap, but no contact was found"));
  }
}

}  // namespace
}  // namespace tumble::rigid
