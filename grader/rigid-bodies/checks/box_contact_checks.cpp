// boxes.plane, boxes.sphere and boxes.box: the contacts of a box with each kind of shape.
#include "grader/rigid-bodies/checks/contact_fixture.hpp"

namespace tumble::rigid {
namespace {

/// The corners behind a plane, as a right test finds them.
Contacts cornersBehind(const RigidBody& box, const RigidBody& plane) {
  Contacts corners;
  for (const Vec3& corner : box.shape.corners()) {
    const Vec3 point = placeOf(box, corner);
    const double depth = -distanceFrom(plane, point);
    if (depth > 0) corners.push_back({point, plane.rotation * upwards, depth});
  }
  return corners;
}

class BoxesPlane : public ContactCheck {
 protected:
  /// A box whose lowest corner is at this height over a level floor.
  static Pair overFloor(RigidBody box, double height) {
    const double reach = (box.rotation.inverse() * upwards).cwiseAbs().dot(box.shape.halfSizes());
    box.position.y() = reach + height;
    return {box, floorBody()};
  }

  std::vector<Suspicion> suspicionsAbout(const Pair& pair) {
    const RigidBody upright = turnedTo(pair.a, Quat::Identity());
    const RigidBody backwards = turnedTo(pair.a, pair.a.rotation.inverse());
    const auto touches = [&](double centreHeight) {
      RigidBody box = upright;
      box.position.y() = centreHeight;
      return !test({box, floorBody()}).empty();
    };
    const bool findsCorners = touches(upright.shape.halfSizes().y() - 0.02);
    // With the whole box behind the plane, the contacts show where the solution puts the corners.
    Pair buried = pair;
    buried.b.position += pair.b.rotation * upwards;
    const Contacts got = test(buried);
    const auto matches = [&](const RigidBody& wrong) {
      const Contacts corners = cornersBehind(wrong, buried.b);
      const auto isCorner = [&](const Contact& contact) {
        return std::ranges::any_of(corners, [&](const Contact& corner) {
          return (corner.point - contact.point).norm() < negligible;
        });
      };
      const bool turned = !pair.a.rotation.vec().isZero(0);
      return turned && !got.empty() && std::ranges::all_of(got, isCorner);
    };
    const bool level = (pair.b.rotation * upwards).isApprox(upwards);
    return {{"floor-centre", !findsCorners && touches(-0.02) && !touches(0.02)},
            {"no-contacts", !findsCorners && !touches(-0.02)},
            {"level-floor", !level},
            {"corner-rotation", matches(upright) || matches(backwards)}};
  }

  void requireDeepestCorner(const Pair& pair) {
    const std::vector<Suspicion> suspicions = suspicionsAbout(pair);
    const Contacts contacts = test(pair);
    requireTouching(pair, contacts, pair.b.rotation * upwards, suspicions);

    const Contacts corners = cornersBehind(pair.a, pair.b);
    double deepest = 0;
    Vec3 mean = Vec3::Zero();
    for (const Contact& corner : corners) {
      deepest = std::max(deepest, corner.depth);
      mean += corner.point / static_cast<double>(corners.size());
    }
    double nearest = INFINITY;
    for (const Contact& corner : corners) {
      if (corner.depth < deepest - negligible) continue;
      for (const Contact& contact : contacts)
        nearest = std::min(nearest, (contact.point - corner.point).norm());
    }
    if (nearest > deepest + contactMargin) {
      note(exactly("the number of contacts, against that of the corners behind the plane",
                   static_cast<double>(contacts.size()), static_cast<double>(corners.size())));
    }
    // The contact may be the corner, its foot on the plane, or anything between.
    EXPECT_TRUE(atMost("distance from the deepest corner to the nearest contact", nearest,
                       deepest + contactMargin)
                    .suspectIf("averaged", contacts.size() == 1 &&
                                               (contacts[0].point - mean).norm() <= deepest));
  }
};

TEST_F(BoxesPlane, Flat) {
  for (int draw = 0; draw < draws; ++draw) {
    RigidBody box = drawBox();
    box.rotation = draw < 2 ? Quat::Identity() : turnBy(0.02 * random.across(upwards));
    requireDeepestCorner(overFloor(box, -random.between(0.015, 0.03)));
    const double gap = drawGap();
    requireApart(overFloor(box, gap), gap);
  }
}

TEST_F(BoxesPlane, Corner) {
  // Each corner in turn is the lowest: on the usual floor, on a raised one and on a tilted one.
  for (int draw = 0; draw < 24; ++draw) {
    RigidBody box = drawBox();
    const Vec3 corner = box.shape.corners()[static_cast<std::size_t>(draw % 8)];
    const Vec3 down = random.vector(0.4, 1).cwiseAbs().cwiseProduct(corner.cwiseSign());
    box.rotation = turnBy(random.between(0, 6.28) * upwards) * turnBetween(down, -upwards);
    const double gap = drawGap();
    Pair touching = overFloor(box, -drawOverlap(draw, 0.03));
    Pair apart = overFloor(box, gap);
    if (draw >= 16) {
      Vec3 normal = upwards;
      touching = anywhere(touching, normal);
      apart = anywhere(apart, normal);
    } else if (draw >= 8) {
      for (RigidBody* body : {&touching.a, &touching.b, &apart.a, &apart.b})
        body->position.y() += draw % 2 == 0 ? 1.5 : -1.5;
    }
    inCase(draw >= 16  ? "the plane is tilted and off the origin"
           : draw >= 8 ? "the plane is level, but `plane.point` is not at height 0"
                       : fmt::format("`corners()[{}]` is the lowest on a level floor", draw % 8));
    requireDeepestCorner(touching);
    requireApart(apart, gap, suspicionsAbout(apart));
  }
}

class BoxesSphere : public ContactCheck {
 protected:
  /// A point of a box's surface, and the outward direction there, in body space.
  struct Spot {
    Vec3 point;
    Vec3 outward;
  };

  /// On a face if `sides` is 1, on an edge if it is 2, and at a corner if it is 3.
  Spot drawSpot(const RigidBody& box, int sides) {
    const Vec3& h = box.shape.halfSizes();
    const Vec3 signs = random.vector(0.6, 1);
    Spot spot{h.cwiseProduct(random.vector(0.1, 0.5)), Vec3::Zero()};
    const int first = static_cast<int>(random.below(3));
    for (int side = 0; side < sides; ++side) {
      const int axis = (first + side) % 3;
      spot.point[axis] = std::copysign(h[axis], signs[axis]);
      spot.outward[axis] = signs[axis];
    }
    spot.outward.normalize();
    return spot;
  }

  /// The first draws are of a box that is not turned, which tells a missing rotation from the rest.
  RigidBody drawLargeBox(int draw) {
    RigidBody box = drawBox();
    box.shape = Shape::box(4 * box.shape.halfSizes());
    if (draw < 2) box.rotation = Quat::Identity();
    return box;
  }

  Pair withSphereAt(const RigidBody& box, RigidBody sphere, const Spot& spot, double distance) {
    sphere.position = placeOf(box, spot.point + distance * spot.outward);
    return {box, sphere};
  }

  /// Small balls at the turned box's corners all touch it, but not all touch the box before it
  /// turns.
  Suspicion rotationIgnored(const Pair& pair) {
    const RigidBody upright = turnedTo(pair.a, Quat::Identity());
    RigidBody ball = solidBody(Shape::sphere(0.05), 1);
    bool alike = !pair.a.rotation.vec().isZero(0);
    bool touchesUpright = true;
    for (const Vec3& corner : pair.a.shape.corners()) {
      ball.position = placeOf(pair.a, 1.001 * corner);
      alike = alike && test({pair.a, ball}).empty() == test({upright, ball}).empty();
      ball.position = placeOf(upright, 1.001 * corner);
      touchesUpright = touchesUpright && !test({pair.a, ball}).empty();
    }
    ball.position = placeOf(upright, 1.2 * pair.a.shape.halfSizes());
    return {"box-rotation-ignored", alike && touchesUpright && test({upright, ball}).empty()};
  }

  void checkFrom(int sides) {
    for (int draw = 0; draw < draws + 2; ++draw) {
      const RigidBody box = drawLargeBox(draw);
      const RigidBody sphere = drawSphere();
      const double radius = sphere.shape.radius();
      const Spot spot = drawSpot(box, sides == 1 ? 1 : 2 + draw % 2);
      const auto touches = [&](double distance) {
        return !test(withSphereAt(box, sphere, spot, distance)).empty();
      };

      const Pair touching = withSphereAt(box, sphere, spot, radius - drawOverlap(draw, 0.06));
      const Suspicion unturned = rotationIgnored(touching);
      const Contacts contacts = test(touching);
      if (draw == 0)
        noteEdge("the centre's distance from the box at which you first find a contact", touches,
                 -0.3, 3, radius, edgeTolerance);
      requireTouching(touching, contacts, box.rotation * -spot.outward,
                      {unturned,
                       {"no-contacts", draw == 0 && !touches(0.02) && !touches(-0.02)},
                       {"radius-ignored", draw == 0 && touches(-0.02) && !touches(0.02)}});
      const double gap = drawGap();
      const Pair apart = withSphereAt(box, sphere, spot, radius + gap);
      requireApart(apart, gap, {unturned, {"box-grown", sides > 1 && !touches(2 * radius)}});
    }
  }
};

TEST_F(BoxesSphere, Face) {
  checkFrom(1);
}

TEST_F(BoxesSphere, Corner) {
  checkFrom(2);
}

// The way out is through the nearest face.
TEST_F(BoxesSphere, Inside) {
  for (int draw = 0; draw < draws; ++draw) {
    const RigidBody box = drawLargeBox(draw);
    const RigidBody sphere = drawSphere();
    const Spot spot = drawSpot(box, 1);
    const bool touchesOutside = !test(withSphereAt(box, sphere, spot, 0.05)).empty();
    const Pair pair = withSphereAt(box, sphere, spot, -random.between(0.03, 0.12));
    const Contacts contacts = test(pair);
    const bool noNormal = !contacts.empty() && contacts[0].normal.isZero(negligible);
    requireTouching(pair, contacts, box.rotation * -spot.outward,
                    {rotationIgnored(pair),
                     {"inside-missed", touchesOutside && contacts.empty()},
                     {"zero-distance", noNormal}});
  }
}

/// Two boxes may be tested by samples or by an exact test.
class BoxesBox : public ContactCheck {
 protected:
  /// A small box, a, that points one corner at the top face of a large one, b. The corner is at
  /// `height` over the face, and far from the large box's own samples.
  Pair cornerOverFace(double height) {
    const Shape slab = Shape::box(Vec3(1, 0.5, 1) + drawHalfSizes());
    const RigidBody large = solidBody(slab, drawMass());
    RigidBody small = drawBox();
    const Vec3 corner = random.vector(0.8, 1);
    small.rotation = turnBy(random.between(0, 6.28) * upwards) * turnBetween(corner, -upwards);
    const Vec3 tip = small.rotation * small.shape.halfSizes().cwiseProduct(corner.cwiseSign());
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
    const auto require = [&](bool isReversed) {
      inCase(isReversed ? "a corner of `b` is inside `a`" : "a corner of `a` is inside `b`");
      requireBoxesTouching(isReversed ? reversed : pair, isReversed ? back : forth,
                           isReversed ? -normal : normal, suspicions);
    };
    if (back.empty()) require(true);
    require(false);
    require(true);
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
    const auto isUpright = [](const Contact& each) { return std::abs(each.normal.y()) > 0.99; };
    const auto holdsUp = [&](const Pair& two) { return std::ranges::any_of(test(two), isUpright); };
    if (draw >= 2) pair.a.position += acrossNormal(random.vector(1e-4, 1e-3), upwards);
    const Suspicion edges{"edge-samples", holdsUp(stepped) && !holdsUp(pair)};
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
