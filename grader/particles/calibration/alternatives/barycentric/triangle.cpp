// Minimises the squared distance over the barycentric coordinates.
#include <algorithm>

#include "base/particles/hooks.hpp"

namespace tumble::particles {

Vec3 closestOnTriangle(const Vec3& point, const Vec3& a, const Vec3& b, const Vec3& c) {
  const Vec3 e = b - a, f = c - a, p = point - a;
  const double ee = e.dot(e), ef = e.dot(f), ff = f.dot(f), pe = p.dot(e), pf = p.dot(f);
  const double s = (ff * pe - ef * pf) / (ee * ff - ef * ef);
  const double t = (ee * pf - ef * pe) / (ee * ff - ef * ef);
  if (s >= 0 && t >= 0 && s + t <= 1) return a + s * e + t * f;
  const auto unit = [](double x) { return std::max(0.0, std::min(1.0, x)); };
  const double w = unit((pf - pe + ee - ef) / (ee - 2 * ef + ff));
  const std::vector<Vec3> border{unit(pe / ee) * e, unit(pf / ff) * f, e + w * (f - e)};
  return a + *std::min_element(border.begin(), border.end(), [&](const Vec3& x, const Vec3& y) {
           return (x - p).squaredNorm() < (y - p).squaredNorm();
         });
}

}  // namespace tumble::particles
