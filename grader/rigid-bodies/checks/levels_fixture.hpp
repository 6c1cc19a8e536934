// What the checks of the part `levels` share. Each case is built outwards from its answer, so no
// check has to search a triangle.
#pragma once

#include "grader/rigid-bodies/checks/contact_fixture.hpp"

namespace tumble::rigid {

/// A turn and a shift that take a simple case to somewhere lopsided.
struct Placing {
  Quat turn;
  Vec3 shift;

  Vec3 operator()(const Vec3& point) const { return turn * point + shift; }
  Mesh operator()(TriangleMesh mesh) const {
    for (Vec3& vertex : mesh.vertices) vertex = (*this)(vertex);
    return Mesh(std::move(mesh));
  }
};

class LevelCheck : public RigidCheck {
 protected:
  Placing drawPlacing() { return {random.rotation(), random.vector(1, 3)}; }

  /// In the plane y = 0, with a at the origin and b on the x axis. A blunt one has its wide angle
  /// at a.
  Triangle drawTriangle(bool isBlunt) {
    const double base = random.between(1.2, 2);
    const double across = isBlunt ? -random.between(0.9, 1.4) : base * random.between(0.3, 0.7);
    return {Vec3::Zero(),
            {base, 0, 0},
            {across, 0, isBlunt ? random.between(0.4, 0.6) : random.between(1.2, 1.8)}};
  }

  /// The unit direction in the plane in which that edge of such a triangle faces.
  static Vec3 outFrom(const Vec3& from, const Vec3& to) {
    return upwards.cross(to - from).normalized();
  }

  /// `flat` is as `drawTriangle` gave it, and `answer` is the nearest point to one that is
  /// `outward` of it in the plane, and off to one side. The six draws take the corners in their six
  /// orders.
  void requireNearest(int draw, const Triangle& flat, const Vec3& answer, const Vec3& outward) {
    const Placing place = drawPlacing();
    std::array corners{place(flat.a), place(flat.b), place(flat.c)};
    std::rotate(corners.begin(), corners.begin() + draw % 3, corners.end());
    if (draw % 6 >= 3) std::swap(corners[0], corners[1]);
    const Vec3 lift = (draw % 4 < 2 ? 1 : -1) * random.between(0.2, 1.5) * upwards;
    const Vec3 point = place(answer + outward + lift);
    given("the point {} and the triangle {}, {}, {}", show(point), show(corners[0]),
          show(corners[1]), show(corners[2]));
    const Vec3 got = solution.nearestOnTriangle(point, {corners[0], corners[1], corners[2]});
    // A guard on a denominator of at least 0.2 m⁴ moves the answer by far less than this.
    EXPECT_TRUE(near("the nearest point", got, place(answer), 2 * negligible)
                    .suspect("whole-plane", place(answer + outward))
                    .suspectIf("endless-edge", isOnALine(got, corners) && !isOnAnEdge(got, corners))
                    .suspectIf("wrong-edge", isOnAnEdge(got, corners))
                    .suspectIfNan("uninitialised"));
  }

 private:
  static bool isOnALine(const Vec3& point, const std::array<Vec3, 3>& corners) {
    return std::ranges::any_of(std::array{0U, 1U, 2U}, [&](unsigned i) {
      return (corners[(i + 1) % 3] - corners[i]).normalized().cross(point - corners[i]).norm() <
             negligible;
    });
  }

  static bool isOnAnEdge(const Vec3& point, const std::array<Vec3, 3>& corners) {
    return std::ranges::any_of(std::array{0U, 1U, 2U}, [&](unsigned i) {
      const Vec3 &from = corners[i], &to = corners[(i + 1) % 3];
      return (point - from).norm() + (point - to).norm() < (to - from).norm() + 1e-5;
    });
  }
};

}  // namespace tumble::rigid
