#include "base/ik/scene/template_table.hpp"

#include <fmt/core.h>

#include "base/input/outline_table.hpp"

namespace tumble::ik {
namespace {

/// A cubic Bézier curve from each point to the next, whose tangent at a point is parallel to the
/// chord between its neighbours (Catmull–Rom). At each end the neighbour is the mirror image.
Profile smoothed(const Profile& points) {
  constexpr int pieces = 6;
  Profile ring = points;
  ring.insert(ring.begin(), Vec2(points[1].x(), -points[1].y()));
  ring.emplace_back(points[points.size() - 2].x(), -points[points.size() - 2].y());
  Profile curve{points.front()};
  for (std::size_t i = 1; i + 2 < ring.size(); ++i) {
    const Vec2 out = ring[i] + (ring[i + 1] - ring[i - 1]) / 6;
    const Vec2 in = ring[i + 1] - (ring[i + 2] - ring[i]) / 6;
    for (int k = 1; k <= pieces; ++k) {
      const double t = static_cast<double>(k) / pieces;
      const double s = 1 - t;
      curve.emplace_back(s * s * (s * ring[i] + 3 * t * out) +
                         t * t * (3 * s * in + t * ring[i + 1]));
    }
  }
  return curve;
}

Profile readProfile(const TomlTable& table) {
  table.allowOnly({"name", "points", "smooth"});
  Profile points;
  for (const std::vector<double>& row : table.rows("points", 2)) {
    if (row[1] < 0) table.fail("points", "a half width must be zero or more");
    if (!points.empty() && row[0] < points.back().x()) {
      table.fail("points", "the points must be in order, from the bone's start to its tip");
    }
    points.emplace_back(row[0], row[1]);
  }
  const auto isWide = [](const Vec2& point) { return point.y() > 0; };
  if (points.size() < 2 || std::none_of(points.begin(), points.end(), isWide)) {
    table.fail("points", "an outline needs two points or more, and some width");
  }
  return table.flag("smooth", false) ? smoothed(points) : points;
}

}  // namespace

Templates::Templates(const TomlTable& file) {
  profiles_["bone"] = {{0, 0}, {0.15, 0.1}, {1, 0}};
  profiles_["limb"] =
      smoothed({{-0.09, 0}, {0, 0.1}, {0.3, 0.125}, {0.7, 0.08}, {1, 0.065}, {1.06, 0}});
  profiles_["hand"] =
      smoothed({{-0.1, 0}, {0, 0.16}, {0.35, 0.32}, {0.7, 0.24}, {0.93, 0.14}, {1, 0}});
  for (const TomlTable& table : file.tables("template")) {
    if (profiles_.emplace(readName(table), readProfile(table)).second) continue;
    table.fail("name", fmt::format("there is already a template named '{}'", readName(table)));
  }
}

Profile Templates::profileOf(const TomlTable& bone, double length) const {
  std::vector<std::string> names{"bone"};
  for (const auto& entry : profiles_) names.push_back(entry.first);
  Profile profile = profiles_.at(names[bone.choice("template", names)]);
  if (!bone.has("width")) return profile;
  double widest = 0;
  for (const Vec2& point : profile) widest = std::max(widest, 2 * point.y() * length);
  for (Vec2& point : profile) point.y() *= bone.positive("width") / widest;
  return profile;
}

}  // namespace tumble::ik
