// The nearest points of two convex shapes, after Gilbert, Johnson and Keerthi (GJK).
//
// All the differences a − b of their points make up one convex shape, and the two are as far apart
// as that is from the origin. We keep up to four of its points, a simplex. Each round adds the one
// that is furthest towards the origin, and keeps only those that the nearest point is made of.
#pragma once

#include <array>

#include "touch.hpp"

namespace tumble::rigid {

struct Nearest {
  Vec3 offset;  ///< from b's point to a's; zero if the shapes meet
  Vec3 onA;
};

struct Simplex {
  std::array<Nearest, 4> corners;
  std::size_t count = 0;
  Nearest nearest;  ///< its point that is nearest to the origin

  static Simplex of(const Nearest& p) { return {{p}, 1, p}; }

  static Simplex of(const Nearest& p, const Nearest& q) {
    const Vec3 edge = q.offset - p.offset;
    const double t = -p.offset.dot(edge) / edge.squaredNorm();
    if (!(t > 0 && t < 1)) return of(t >= 1 ? q : p);
    return {{p, q}, 2, {p.offset + t * edge, p.onA + t * (q.onA - p.onA)}};
  }

  // In these two, p is the newest corner. It has brought the simplex nearer, so it stays.

  static Simplex of(const Nearest& p, const Nearest& q, const Nearest& r) {
    const Vec3 u = q.offset - p.offset, v = r.offset - p.offset, normal = u.cross(v);
    const double s = normal.dot(v.cross(p.offset)) / normal.squaredNorm();
    const double t = normal.dot(p.offset.cross(u)) / normal.squaredNorm();
    if (!(s > 0 && t > 0 && s + t < 1)) return nearer(of(p, q), of(p, r));
    return {{p, q, r},
            3,
            {normal.dot(p.offset) / normal.squaredNorm() * normal,
             p.onA + s * (q.onA - p.onA) + t * (r.onA - p.onA)}};
  }

  static Simplex of(const Nearest& p, const Nearest& q, const Nearest& r, const Nearest& s) {
    const Mat3 edges =
        (Mat3() << q.offset - p.offset, r.offset - p.offset, s.offset - p.offset).finished();
    const Vec3 weights = -(edges.inverse() * p.offset);
    const bool hasVolume = std::abs(edges.determinant()) > 1e-12 * edges.colwise().norm().prod();
    if (hasVolume && weights.minCoeff() >= 0 && weights.sum() <= 1)
      return of({Vec3::Zero(), p.onA});
    return nearer(of(p, q, r), nearer(of(p, r, s), of(p, s, q)));
  }

  static Simplex nearer(const Simplex& one, const Simplex& other) {
    return one.nearest.offset.squaredNorm() <= other.nearest.offset.squaredNorm() ? one : other;
  }

  Simplex with(const Nearest& p) const {
    return count == 1   ? of(p, corners[0])
           : count == 2 ? of(p, corners[0], corners[1])
                        : of(p, corners[0], corners[1], corners[2]);
  }
};

/// `furthest` gives the difference that is furthest along a direction. `guess` is roughly from b to
/// a.
template <class Furthest>
Nearest nearestPoints(const Furthest& furthest, const Vec3& guess) {
  constexpr int mostRounds = 40;
  Simplex simplex = Simplex::of(furthest(-guess));
  for (int round = 0; round < mostRounds; ++round) {
    const Vec3& offset = simplex.nearest.offset;
    const Nearest next = furthest(-offset);
    if (offset.dot(offset - next.offset) <= 1e-11 * offset.squaredNorm()) break;
    const Simplex better = simplex.with(next);
    if (better.nearest.offset.squaredNorm() >= offset.squaredNorm()) break;
    simplex = better;
  }
  return simplex.nearest;
}

}  // namespace tumble::rigid
