#include "base/ik/scene/scene_file.hpp"

#include "base/input/outline_table.hpp"

namespace tumble::ik {
namespace {

constexpr std::size_t mostBones = 200;

/// What bones are drawn from, by name.
using Templates = std::map<std::string, Profile>;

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
    table.require(points.empty() || row[0] >= points.back().x(), "points",
                  "the points must be in order, from the bone's start to its tip");
    points.emplace_back(row[0], row[1]);
  }
  const auto isWide = [](const Vec2& point) { return point.y() > 0; };
  table.require(points.size() >= 2 && std::ranges::any_of(points, isWide), "points",
                "an outline needs two points or more, and some width");
  return table.flag("smooth", false) ? smoothed(points) : points;
}

/// The built-in ones, and the scene's own [[template]] tables.
Templates readTemplates(const TomlTable& file) {
  Templates templates{
      {"bone", {{0, 0}, {0.15, 0.1}, {1, 0}}},
      {"limb", smoothed({{-0.09, 0}, {0, 0.1}, {0.3, 0.125}, {0.7, 0.08}, {1, 0.065}, {1.06, 0}})},
      {"hand", smoothed({{-0.1, 0}, {0, 0.16}, {0.35, 0.32}, {0.7, 0.24}, {0.93, 0.14}, {1, 0}})}};
  for (const TomlTable& table : file.tables("template")) {
    const bool isNew = templates.emplace(readName(table), readProfile(table)).second;
    table.require(isNew, "name", "there is already a template named '{}'", readName(table));
  }
  return templates;
}

/// The outline that a bone's keys `template` and `width` ask for.
Profile profileOf(const TomlTable& bone, const Templates& templates) {
  std::vector<std::string> names{"bone"};
  for (const auto& entry : templates) names.push_back(entry.first);
  Profile profile = templates.at(names[bone.choice("template", names)]);
  if (!bone.has("width")) return profile;
  const double length = bone.number("length");
  double widest = 0;
  for (const Vec2& point : profile) widest = std::max(widest, 2 * point.y() * length);
  for (Vec2& point : profile) point.y() *= bone.positive("width") / widest;
  return profile;
}

Vec2 readPoint(const TomlTable& table, const std::string& key) {
  return table.has(key) ? Vec2(table.numbers(key, 2).data()) : Vec2::Zero();
}

Target readTarget(const TomlTable& table) {
  table.allowOnly({"name", "position", "path", "orbit", "period", "colour"});
  const Vec2 position = readPoint(table, "position");
  Target target{{Vec3(0, position.x(), position.y())}, readPoint(table, "orbit")};
  const double period = table.number("period", 4);
  if (period == 0) table.fail("period", "'period' must not be zero");
  target.rate = 2 * pi / period;
  if (!table.has("path")) return target;

  if (table.has("position")) table.fail("path", "give 'position' or 'path', not both");
  target.path.clear();
  for (const std::vector<double>& row : table.rows("path", 3)) {
    table.require(target.path.empty() || row[0] > target.path.back()[0], "path",
                  "each waypoint is [time, x, y], and the times must rise");
    target.path.emplace_back(row.data());
  }
  if (target.path.empty()) table.fail("path", "'path' needs at least one waypoint");
  return target;
}

Bone readBone(const TomlTable& table) {
  table.allowOnly({"length", "angle", "limits", "swing", "template", "width"});
  const std::vector<double> limits =
      table.has("limits") ? table.numbers("limits", 2) : std::vector<double>{-180, 180};
  const double lower = limits[0];
  const double upper = limits[1];
  table.require(-180 <= lower && lower <= 0 && 0 <= upper && upper <= 180, "limits",
                "'limits' is a lower one from -180 to 0, and an upper one from 0 to 180");
  const double angle = table.number("angle", 0);
  const double swing = std::abs(table.number("swing", 0));
  const bool isFree = upper - lower == 360;
  table.require(lower <= angle && angle <= upper, "angle", "'angle' must be from {} to {}", lower,
                upper);
  table.require(isFree || (lower <= angle - swing && angle + swing <= upper), "swing",
                "this swing takes the bone beyond its limits");
  return {table.positive("length"), readAngle(table, "angle", 0), lower / 180 * pi,
          upper / 180 * pi};
}

Rig readRig(const TomlTable& table, const NameList& targets, const NameList& chains) {
  table.allowOnly({"name", "root", "heading", "parent", "bone", "solver", "target", "bend",
                   "turn_rate", "damping", "sweeps", "tolerance", "from_rest", "period", "colour"});
  Rig rig;
  rig.solver =
      static_cast<Solver>(table.choice("solver", {"none", "two-link", "limited", "track", "ccd"}));
  const bool isSolved = rig.solver != Solver::None;
  rig.chain.root = readPoint(table, "root");
  rig.chain.heading = readAngle(table, "heading", 0);
  rig.chain.bend = static_cast<Bend>(table.choice("bend", {"anticlockwise", "clockwise"}));
  for (const TomlTable& bone : table.tables("bone")) {
    rig.chain.bones.push_back(readBone(bone));
    rig.swings.push_back(readAngle(bone, "swing", 0));
    bone.require(!isSolved || !bone.has("swing"), "swing",
                 "only the bones of a chain with no solver can swing");
  }
  const std::size_t count = rig.chain.bones.size();
  table.require(count > 0 && count <= mostBones, "bone", "a chain needs from 1 to {} bones",
                mostBones);
  table.require(!isSolved || rig.solver == Solver::Ccd || count == 2, "solver",
                "this solver is for two bones, not {}; 'ccd' takes any number", count);
  if (isSolved) rig.target = targets.find(table, "target");
  table.require(isSolved || !table.has("target"), "target",
                "a chain with a target needs a 'solver'");
  rig.attached = table.has("parent");
  if (rig.attached) rig.parent = chains.find(table, "parent");
  table.require(!rig.attached || !(table.has("root") || table.has("heading")), "parent",
                "a chain takes its 'root' and 'heading' from its parent, so give neither");
  rig.turnRate = table.positive("turn_rate", 240) / 180 * pi;
  rig.descent = {table.positive("damping", 1), table.whole("sweeps", 1, 10000, 10),
                 table.positive("tolerance", 0.001)};
  if (rig.descent.damping > 1) table.fail("damping", "'damping' must be at most 1");
  rig.fromRest = table.flag("from_rest", false);
  rig.period = table.positive("period", rig.period);
  return rig;
}

}  // namespace

Scene readScene(const TomlTable& file) {
  allowSceneKeys(file, {"show_limits", "template", "target", "chain"});
  Scene scene;
  scene.showsLimits = file.flag("show_limits", true);
  const Templates templates = readTemplates(file);
  NameList targets;
  NameList chains;
  NameList cast;
  for (const TomlTable& table : file.tables("target")) {
    targets.add(table, readName(table));
    cast.add(table, readName(table));
    scene.addTarget(readName(table), readTarget(table), readColour(table, {0.88F, 0.14F, 0.14F}));
  }
  for (const TomlTable& table : file.tables("chain")) {
    Rig rig = readRig(table, targets, chains);
    if (rig.attached) rig.chain.root = scene.rigs[rig.parent].chain.root;
    const std::size_t number = chains.add(table, readName(table));
    std::size_t place = scene.cast.size();
    scene.addRig(readName(table), rig, readColour(table, paletteColour(number + 1)));
    for (const TomlTable& bone : table.tables("bone")) {
      cast.add(table, scene.cast[place].name);
      scene.profiles[place++ - scene.targets.size()] = profileOf(bone, templates);
    }
  }
  scene.caption = file.text("caption", "");
  scene.staging = readStaging(file, scene.bounds());
  if (!file.table("camera").has("position")) {
    // Face the plane squarely, from as far away.
    Camera& camera = scene.staging.camera;
    const double distance = (Vec3(camera.position.data()) - Vec3(camera.target.data())).norm();
    camera.position = {camera.target[0], camera.target[1], camera.target[2] + distance};
  }
  return scene;
}

}  // namespace tumble::ik
