// levels.mesh and levels.edges: the contacts of a sphere with a mesh, and which of them are real.
#include <numbers>

#include "grader/rigid-bodies/checks/levels_fixture.hpp"

namespace tumble::rigid {
namespace {

/// A ball near some triangles, before it is placed.
struct MeshCase {
  std::string words;
  TriangleMesh mesh;
  Vec3 centre;
  double radius;
  std::vector<Vec3> nearest;  ///< the nearest point of each triangle that it may touch
  std::vector<Vec3> real;     ///< those that it does touch, and that are no bumps
  bool isLevel = false;       ///< it is not turned, so the triangles' own boxes are flat
};

/// Strips that stand on a line in the plane z = 0. Each is one large triangle, which is widest
/// along z at its seam.
class FoldedSheet {
 public:
  FoldedSheet(const Vec3& centre, double radius) : case_{{}, {}, centre, radius, {}, {}} {}

  /// From the seam at `from`, in the direction `along`. Gives the strip's nearest point.
  Vec3 add(const Vec3& from, const Vec3& along) {
    const std::size_t first = case_.mesh.vertices.size();
    const Vec3 side = 3 * Vec3::UnitZ();
    case_.mesh.vertices.insert(case_.mesh.vertices.end(),
                               {from - side, from + side, from + 3 * along});
    case_.mesh.triangles.push_back({first, first + 1, first + 2});
    return case_.nearest.emplace_back(from + std::max(0.0, along.dot(case_.centre - from)) * along);
  }

  MeshCase done(std::string words, std::vector<Vec3> real) {
    case_.words = std::move(words);
    case_.real = std::move(real);
    return case_;
  }

 private:
  MeshCase case_;
};

class MeshCheck : public LevelCheck {
 protected:
  /// On both sides of 1 m, since squaring shrinks the ones and grows the others.
  double drawRadius(int draw) {
    return draw % 3 == 1 ? random.between(1.1, 1.3) : random.between(0.3, 0.45);
  }

  /// Two triangles in one plane, or falling away from their seam by `fall` radians. The ball is
  /// over one of them, and so deep that it reaches the seam.
  MeshCase drawSeam(double radius, double fall) {
    FoldedSheet sheet({random.between(0.15, 0.3) * radius, random.between(0.72, 0.8) * radius, 0},
                      radius);
    const Vec3 foot = sheet.add(Vec3::Zero(), Vec3::UnitX());
    const Vec3 beyond(-std::cos(fall), -std::sin(fall), 0);
    sheet.add(Vec3::Zero(), beyond);
    if (fall > 0) sheet.add(0.1 * radius * beyond, beyond);
    return sheet.done(fall == 0 ? "two triangles of a flat floor"
                                : "a ridge, with another seam a little way down it",
                      {foot});
  }

  /// A floor and a slope that rises from it by 50° to 90°. The ball is in both, clear of the
  /// crease. With `seam`, the floor has one under the ball. In a shallow valley, each contact is
  /// only 5 mm or more in front of the other's plane.
  MeshCase drawValley(double radius, bool seam, bool isShallow = false) {
    const double rise = isShallow ? 0.2 : random.between(0.9, 1.57);
    const double toFloor = random.between(0.88, 0.95) * radius;
    const double toSlope = isShallow ? toFloor : random.between(0.88, 0.95) * radius;
    const Vec3 centre((toSlope - toFloor * std::cos(rise)) / std::sin(rise), toFloor, 0);
    FoldedSheet sheet(centre, radius);
    const Vec3 onSlope = sheet.add(Vec3::Zero(), {-std::cos(rise), std::sin(rise), 0});
    const Vec3 split = (centre.x() + 0.2 * radius) * Vec3::UnitX();
    if (seam) sheet.add(split, Vec3::UnitX());
    const Vec3 onFloor =
        seam ? sheet.add(split, -Vec3::UnitX()) : sheet.add(Vec3::Zero(), Vec3::UnitX());
    return sheet.done(seam ? "a slope, and a floor of two triangles" : "a floor and a slope",
                      {onFloor, onSlope});
  }

  /// Gives the ball and the mesh in their places, and says so.
  std::pair<RigidBody, Mesh> place(MeshCase& one) {
    Placing placing = drawPlacing();
    if (one.isLevel) placing.turn.setIdentity();
    RigidBody ball = drawBody(Shape::sphere(one.radius), "ball");
    ball.position = one.centre = placing(one.centre);
    for (std::vector<Vec3>* points : {&one.nearest, &one.real}) {
      for (Vec3& point : *points) point = placing(point);
    }
    const Mesh mesh = placing(one.mesh);
    std::string triangles;
    for (const auto& [a, b, c] :
         one.mesh.triangles.size() <= 6 ? mesh.tile().triangles : decltype(one.mesh.triangles)()) {
      const std::vector<Vec3>& at = mesh.tile().vertices;
      triangles += fmt::format("\ntriangle {}, {}, {}", show(at[a]), show(at[b]), show(at[c]));
    }
    given("a ball of radius {} at {}, and {}{}", show(one.radius), show(one.centre), one.words,
          triangles);
    return {ball, mesh};
  }

  static Contact contactAt(const Vec3& point, const MeshCase& one) {
    return {point, (one.centre - point).normalized(), one.radius - (one.centre - point).norm()};
  }

  static Vec3 closestAmong(const std::vector<Vec3>& points, const Vec3& to) {
    return std::ranges::min(points, {}, [&](const Vec3& point) { return (point - to).norm(); });
  }

  /// Each contact is at one of `allowed`, and each real point has one.
  void requireContacts(const Contacts& contacts, const MeshCase& one,
                       const std::vector<Vec3>& allowed, const char* ifStray,
                       const char* ifMissing) {
    constexpr double within = 2 * negligible;
    std::vector<Vec3> points;
    for (const Contact& contact : contacts) {
      ASSERT_TRUE(holds(!allowed.empty(), "the ball touches no triangle, but a contact was found")
                      .suspectIf("box-is-contact", true));
      const Contact right = contactAt(closestAmong(allowed, contact.point), one);
      const bool isOnBall = std::abs((contact.point - one.centre).norm() - one.radius) < within;
      const bool isOfATriangle =
          (closestAmong(one.nearest, contact.point) - contact.point).norm() < within;
      EXPECT_TRUE(near("the point of a contact", contact.point, right.point, within)
                      .suspectIf(ifStray, isOfATriangle)
                      .suspectIf("point-on-ball", isOnBall));
      const double sign = contact.normal.dot(right.normal) < 0 && adoptReversedNormals() ? -1 : 1;
      const double turnOfPoint = within / (one.centre - right.point).norm();
      EXPECT_TRUE(near("the normal of a contact", sign * contact.normal, right.normal,
                       typedConstant + turnOfPoint)
                      .suspectIf("face-normal", isOfAFace(contact.normal))
                      .suspect("normal-reversed", -right.normal)
                      .suspectIf("normal-not-unit", contact.normal.normalized().isApprox(
                                                        right.normal, typedConstant)));
      points.push_back(contact.point);
    }
    for (const Vec3& point : one.real) {
      const bool found = !points.empty() && (closestAmong(points, point) - point).norm() < within;
      EXPECT_TRUE(holds(found, "the ball touches the mesh at " + show(point) +
                                   ", but there is no contact there")
                      .suspectIf(ifMissing, !points.empty())
                      .suspectIf("box-too-small", one.isLevel));
    }
  }

  Contacts requireFound(MeshCase one) {
    std::erase_if(one.nearest, [&](const Vec3& point) {
      return (point - one.centre).norm() > one.radius + contactMargin;
    });
    const auto [ball, mesh] = place(one);
    faces_.clear();
    for (const auto& [a, b, c] : mesh.tile().triangles) {
      const std::vector<Vec3>& at = mesh.tile().vertices;
      faces_.push_back((at[b] - at[a]).cross(at[c] - at[a]).normalized());
    }
    Contacts contacts = solution.sphereMesh(ball, mesh);
    requireContacts(contacts, one, one.nearest, "box-is-contact", "first-triangle");
    return contacts;
  }

  /// The draws give the contacts in every order.
  void requireSifted(MeshCase one, int draw) {
    const auto [ball, mesh] = place(one);
    Contacts contacts;
    for (const Vec3& point : one.nearest) {
      if ((point - one.centre).norm() < one.radius) contacts.push_back(contactAt(point, one));
    }
    std::rotate(contacts.begin(), contacts.begin() + draw / 2 % std::ssize(contacts),
                contacts.end());
    if (draw % 2 == 1) std::reverse(contacts.begin(), contacts.end());
    adoptReversedNormals();
    requireContacts(solution.withoutInnerEdges(ball, mesh, inOwnForm(contacts)), one, one.real,
                    "bump-kept", "only-deepest");
  }

 private:
  bool isOfAFace(const Vec3& normal) const {
    return std::ranges::any_of(
        faces_, [&](const Vec3& face) { return face.isApprox(normal, typedConstant); });
  }

  std::vector<Vec3> faces_;  ///< their normals, by the order of their corners
};

using LevelsMesh = MeshCheck;
using LevelsEdges = MeshCheck;

TEST_F(LevelsMesh, Face) {
  for (int draw = 0; draw < draws; ++draw) {
    const double radius = drawRadius(draw), side = draw % 2 == 0 ? 1 : -1;
    const double overlap = draw == draws - 1 ? countedOverlap : random.between(0.01, 0.08);
    for (const double gap : {-overlap, random.between(2 * contactMargin, 4 * contactMargin)}) {
      FoldedSheet sheet({random.between(0.8, 1.2), side * (radius + gap), 0}, radius);
      const Vec3 foot = sheet.add(Vec3::Zero(), Vec3::UnitX());
      MeshCase one = sheet.done("one triangle", gap < 0 ? std::vector{foot} : std::vector<Vec3>());
      one.isLevel = draw == 2 || draw == 3;
      inCase(one.isLevel ? "the triangle is level" : "the triangle is tilted");
      // A solution may take the slop off the depth, or have no use for it.
      for (const Contact& contact : requireFound(one)) {
        if (contact.depth == 0) continue;
        EXPECT_TRUE(near("the depth of a contact", contact.depth, -gap, 2 * negligible));
      }
    }
  }
}

TEST_F(LevelsMesh, Rim) {
  inCase("the ball is beside the triangle");
  for (int draw = 0; draw < draws; ++draw) {
    const double radius = drawRadius(draw), slant = random.between(0.5, 1.2);
    for (const double gap :
         {-random.between(0.01, 0.08), random.between(2 * contactMargin, 4 * contactMargin)}) {
      FoldedSheet sheet((radius + gap) * Vec3(-std::sin(slant), std::cos(slant), 0), radius);
      const Vec3 edge = sheet.add(Vec3::Zero(), Vec3::UnitX());
      requireFound(sheet.done("one triangle", gap < 0 ? std::vector{edge} : std::vector<Vec3>()));
    }
  }
}

TEST_F(LevelsMesh, Valley) {
  for (int draw = 0; draw < draws; ++draw) requireFound(drawValley(drawRadius(draw), false));
}

// The handout allows a tenth of the mesh. The box around the ball meets under a hundredth.
TEST_F(LevelsMesh, Tree) {
  constexpr std::size_t lines = 41;
  const double radius = random.between(0.2, 0.3);
  const Vec3 foot(static_cast<double>(10 + random.below(20)) + 0.7, 0,
                  static_cast<double>(10 + random.below(20)) + 0.3);
  MeshCase floor{"a flat floor of 3,200 triangles",
                 {},
                 foot + (radius - 0.01) * upwards,
                 radius,
                 {foot},
                 {foot}};
  floor.mesh.addGrid(lines, lines, [](std::size_t i, std::size_t j) {
    return Vec3(static_cast<double>(i), 0, static_cast<double>(j));
  });
  const auto [ball, mesh] = place(floor);
  EXPECT_TRUE(holds(!solution.sphereMesh(ball, mesh).empty(),
                    "the ball sinks 1 cm into the floor, but no contact was found"));
  const auto count = static_cast<double>(solution.trianglesLookedAt(ball, mesh));
  EXPECT_TRUE(atMost("the number of triangles that were asked for", count, 320)
                  .suspectIf("whole-mesh", true));
}

TEST_F(LevelsEdges, Flat) {
  for (int draw = 0; draw < draws; ++draw) requireSifted(drawSeam(drawRadius(draw), 0), draw);
}

// The other triangles are nearest on a spoke, or else at the hub.
TEST_F(LevelsEdges, Fan) {
  constexpr std::size_t spokes = 6;
  for (int draw = 0; draw < draws; ++draw) {
    const double radius = drawRadius(draw), heading = random.between(0.4, 0.65);
    const Vec3 foot =
        random.between(0.25, 0.35) * radius * Vec3(std::cos(heading), 0, std::sin(heading));
    MeshCase fan{"six triangles around one corner of a flat floor",
                 {{Vec3::Zero()}, {}},
                 foot + 0.85 * radius * upwards,
                 radius,
                 {foot},
                 {foot}};
    const auto spoke = [](std::size_t i) {
      const double angle = 2 * std::numbers::pi * static_cast<double>(i) / spokes;
      return Vec3(std::cos(angle), 0, std::sin(angle));
    };
    for (std::size_t i = 0; i < spokes; ++i) {
      fan.mesh.vertices.emplace_back(2 * spoke(i));
      fan.mesh.triangles.push_back({0, 1 + i, 1 + (i + 1) % spokes});
      const Vec3 nearer = spoke(spoke(i).dot(foot) > spoke(i + 1).dot(foot) ? i : i + 1);
      if (i > 0) fan.nearest.emplace_back(std::max(0.0, nearer.dot(foot)) * nearer);
    }
    requireSifted(fan, draw);
  }
}

TEST_F(LevelsEdges, Ridge) {
  for (int draw = 0; draw < draws; ++draw) {
    const double radius = drawRadius(draw), fall = random.between(0.6, 1.4);
    inCase("the ball is on one side of the ridge");
    requireSifted(drawSeam(radius, fall), draw);

    FoldedSheet sheet(0.9 * radius * Vec3(-std::sin(fall / 2), std::cos(fall / 2), 0), radius);
    sheet.add(Vec3::Zero(), Vec3::UnitX());
    const Vec3 crest = sheet.add(Vec3::Zero(), {-std::cos(fall), -std::sin(fall), 0});
    inCase("the ball is on the crest, where both triangles give the same contact");
    requireSifted(sheet.done("two triangles that meet in a ridge", {crest}), draw);
  }
}

TEST_F(LevelsEdges, Valley) {
  for (int draw = 0; draw < draws; ++draw)
    requireSifted(drawValley(drawRadius(draw), true, draw == draws - 1), draw);
}

}  // namespace
}  // namespace tumble::rigid
