#include "base/ik/scene/scene_file.hpp"

#include <fmt/core.h>

#include "base/ik/scene/template_table.hpp"
#include "base/input/outline_table.hpp"

namespace tumble::ik {
namespace {

constexpr std::size_t mostBones = 200;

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
    if (!target.path.empty() && row[0] <= target.path.back()[0]) {
      table.fail("path", "each waypoint is [time, x, y], and the times must rise");
    }
    target.path.emplace_back(row.data());
  }
  if (target.path.empty()) table.fail("path", "'path' needs at least one waypoint");
  return target;
}

Bone readBone(const TomlTable& table) {
  table.allowOnly({"length", "angle", "limits", "swing", "template", "width"});
  const std::vector<double> limits =
      table.has("limits") ? table.numbers("limits", 2) : std::vector<double>{-180, 180};
  if (limits[0] < -180 || limits[0] > 0 || limits[1] < 0 || limits[1] > 180) {
    table.fail("limits", "'limits' is a lower one from -180 to 0, and an upper one from 0 to 180");
  }
  const double angle = table.number("angle", 0);
  const double swing = std::abs(table.number("swing", 0));
  const bool isFree = limits[1] - limits[0] == 360;
  if (angle < limits[0] || angle > limits[1]) {
    table.fail("angle", fmt::format("'angle' must be from {} to {}", limits[0], limits[1]));
  }
  if (!isFree && (angle - swing < limits[0] || angle + swing > limits[1])) {
    table.fail("swing", "this swing takes the bone beyond its limits");
  }
  return {table.positive("length"), readAngle(table, "angle", 0), limits[0] / 180 * pi,
          limits[1] / 180 * pi};
}

Rig readRig(const TomlTable& table, const NameList& targets, const NameList& chains) {
  table.allowOnly({"name", "root", "heading", "parent", "bone", "solver", "target", "bend",
                   "turn_rate", "damping", "sweeps", "tolerance", "from_rest", "period", "colour"});
  Rig rig;
  rig.solver =
      static_cast<Solver>(table.choice("solver", {"none", "two-link", "limited", "track", "ccd"}));
  rig.chain.root = readPoint(table, "root");
  rig.chain.heading = readAngle(table, "heading", 0);
  rig.chain.bend = static_cast<Bend>(table.choice("bend", {"anticlockwise", "clockwise"}));
  for (const TomlTable& bone : table.tables("bone")) {
    rig.chain.bones.push_back(readBone(bone));
    rig.swings.push_back(readAngle(bone, "swing", 0));
    if (bone.has("swing") && rig.solver != Solver::None) {
      bone.fail("swing", "only the bones of a chain with no solver can swing");
    }
  }
  const std::size_t count = rig.chain.bones.size();
  if (count == 0 || count > mostBones) {
    table.fail("bone", fmt::format("a chain needs from 1 to {} bones", mostBones));
  }
  if (rig.solver != Solver::None && rig.solver != Solver::Ccd && count != 2) {
    table.fail("solver",
               fmt::format("this solver is for two bones, not {}; 'ccd' takes any number", count));
  }
  if (rig.solver != Solver::None) rig.target = targets.find(table, "target");
  if (rig.solver == Solver::None && table.has("target")) {
    table.fail("target", "a chain with a target needs a 'solver'");
  }
  rig.attached = table.has("parent");
  if (rig.attached) rig.parent = chains.find(table, "parent");
  if (rig.attached && (table.has("root") || table.has("heading"))) {
    table.fail("parent", "a chain takes its 'root' and 'heading' from its parent, so give neither");
  }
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
  const Templates templates(file);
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
      scene.profiles[place++ - scene.targets.size()] =
          templates.profileOf(bone, bone.number("length"));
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
