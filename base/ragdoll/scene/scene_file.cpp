#include "base/ragdoll/scene/scene_file.hpp"

#include <fmt/core.h>

#include "base/input/outline_table.hpp"

namespace tumble::ragdoll {
namespace {

constexpr std::size_t mostBalls = 20000;

/// One copy of a [[figure]].
struct Placement {
  std::string name;
  Vec3 origin;
  Quat rotation;
  Colour colour;
};

class SceneBuilder {
 public:
  explicit SceneBuilder(Scene& scene) : scene_(scene) {}

  void addFigures(const TomlTable& figure) {
    figure.allowOnly({"name", "position", "heading", "velocity", "restitution", "friction",
                      "colour", "columns", "rows", "spacing", "turn", "ball"});
    const std::size_t columns = figure.whole("columns", 1, 1000, 1);
    const std::size_t copies = columns * figure.whole("rows", 1, 1000, 1);
    const std::vector<TomlTable> balls = figure.tables("ball");
    if (balls.empty()) figure.fail("ball", "a figure needs at least one [[figure.ball]]");
    if (scene_.balls.size() + copies * balls.size() > mostBalls) {
      figure.fail("rows", fmt::format("a scene may have at most {} balls", mostBalls));
    }
    for (std::size_t n = 0; n < copies; ++n) {
      const std::size_t row = n / columns;
      const Vec3 cell(static_cast<double>(n % columns), 0, static_cast<double>(row));
      const double heading =
          readAngle(figure, "heading", 0) + static_cast<double>(n) * readAngle(figure, "turn", 0);
      const Placement placement{
          copies == 1 ? readName(figure) : fmt::format("{}.{}", readName(figure), n),
          readVector(figure, "position", Vec3::Zero()) + figure.positive("spacing", 1) * cell,
          Quat(Eigen::AngleAxisd(heading, Vec3::UnitY())),
          readColour(figure, paletteColour(++figures_))};
      addCopy(figure, balls, placement);
    }
  }

  void finish() {
    for (const auto& [name, limb] : limbs_) scene_.addLimb(name, limb);
  }

 private:
  void addCopy(const TomlTable& figure, const std::vector<TomlTable>& balls, const Placement& at) {
    const std::size_t root = scene_.balls.size();
    NameList parts;
    for (const TomlTable& table : balls) {
      const bool isRoot = scene_.balls.size() == root;
      requireKeysOfRole(table, isRoot);
      const std::size_t parent = isRoot ? root : root + parts.find(table, "parent");
      parts.add(table, readName(table));
      const std::string name = at.name + "." + readName(table);
      names_.add(table, name);
      scene_.add(name, readBall(table, figure, at), readColour(table, at.colour));
      scene_.spins.back() = at.rotation * readVector(table, "spin", Vec3::Zero());
      if (!isRoot) readJoint(table, scene_.tieTo(parent));
      if (table.has("limb")) addLimb(table.table("limb"), at.name);
    }
  }

  static void requireKeysOfRole(const TomlTable& table, bool isRoot) {
    table.allowOnly({"name", "position", "velocity", "mass", "radius", "colour", "driven", "spin",
                     "parent", "shortest", "longest", "rest", "limit", "limb"});
    for (const char* key : {"parent", "shortest", "longest", "rest", "limit", "limb"}) {
      if (!isRoot || !table.has(key)) continue;
      table.fail(key, fmt::format("a figure's first ball is its root, which takes no '{}'", key));
    }
    const bool driven = table.flag("driven", false);
    if (driven && !isRoot) table.fail("driven", "only a figure's first ball can be driven");
    if (table.has("spin") && !driven) table.fail("spin", "only a driven ball can have a 'spin'");
  }

  static Ball readBall(const TomlTable& table, const TomlTable& figure, const Placement& at) {
    return {at.origin + at.rotation * readVector(table, "position", Vec3::Zero()),
            readVector(figure, "velocity", Vec3::Zero()) +
                at.rotation * readVector(table, "velocity", Vec3::Zero()),
            at.rotation,
            table.positive("mass", 1),
            table.positive("radius", 0.1),
            readFraction(figure, "restitution", 0.3),
            figure.notNegative("friction", 0.5),
            table.flag("driven", false)};
  }

  static void readJoint(const TomlTable& table, Joint& joint) {
    if (joint.longest == 0) table.fail("position", "a ball must not start at its parent's centre");
    joint.shortest = table.positive("shortest", joint.shortest);
    joint.longest = table.positive("longest", joint.longest);
    if (joint.shortest > joint.longest) {
      table.fail(table.has("shortest") ? "shortest" : "longest",
                 fmt::format("'shortest' is {:.4g}, which is more than 'longest', {:.4g}",
                             joint.shortest, joint.longest));
    }
    joint.rest = readDirection(table, "rest", joint.rest);
    joint.limit = readAngle(table, "limit", 180);
    if (joint.limit < 0 || joint.limit > std::numbers::pi) {
      table.fail("limit", "'limit' must be from 0 to 180 degrees");
    }
  }

  void addLimb(const TomlTable& table, const std::string& figure) {
    table.allowOnly({"name", "socket", "pole", "upper", "lower"});
    const std::string name = figure + "." + readName(table);
    names_.add(table, name);
    const Joint& joint = scene_.joints.back();
    limbs_.emplace_back(name,
                        Limb{joint.parent, joint.child, readVector(table, "socket", Vec3::Zero()),
                             readDirection(table, "pole", Vec3::UnitZ()), table.positive("upper"),
                             table.positive("lower")});
  }

  Scene& scene_;
  NameList names_;
  std::size_t figures_ = 0;
  std::vector<std::pair<std::string, Limb>> limbs_;
};

}  // namespace

Scene readScene(const TomlTable& file) {
  allowSceneKeys(file, {"gravity", "sweeps", "collisions", "joints", "show_touches", "floor",
                        "figure", "bomb"});
  Scene scene;
  const TomlTable floor = file.table("floor");
  floor.allowOnly({"height", "colour"});
  scene.settings = {readVector(file, "gravity", scene.settings.gravity),
                    file.whole("sweeps", 1, 10000, 10),
                    file.flag("collisions", true),
                    file.flag("joints", true),
                    file.has("floor"),
                    floor.number("height", 0)};
  scene.floorColour = readColour(floor, scene.floorColour);
  scene.showsTouches = file.flag("show_touches", true);

  SceneBuilder builder(scene);
  for (const TomlTable& table : file.tables("figure")) builder.addFigures(table);
  builder.finish();
  for (const TomlTable& table : file.tables("bomb")) {
    table.allowOnly({"position", "strength", "radius", "time"});
    scene.bombs.push_back({readVector(table, "position", Vec3::Zero()), table.positive("strength"),
                           table.positive("radius"), table.notNegative("time", 0)});
  }
  readOutline(file, scene);
  return scene;
}

}  // namespace tumble::ragdoll
