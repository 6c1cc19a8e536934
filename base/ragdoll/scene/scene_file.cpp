#include "base/ragdoll/scene/scene_file.hpp"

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

void requireKeysOfRole(const TomlTable& table, bool isRoot) {
  table.allowOnly({"name", "position", "velocity", "mass", "radius", "colour", "driven", "spin",
                   "parent", "shortest", "longest", "rest", "limit", "limb"});
  for (const char* key : {"parent", "shortest", "longest", "rest", "limit", "limb"}) {
    table.require(!isRoot || !table.has(key), key,
                  "a figure's first ball is its root, which takes no '{}'", key);
  }
  const bool driven = table.flag("driven", false);
  if (driven && !isRoot) table.fail("driven", "only a figure's first ball can be driven");
  if (table.has("spin") && !driven) table.fail("spin", "only a driven ball can have a 'spin'");
}

Ball readBall(const TomlTable& table, const TomlTable& figure, const Placement& at) {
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

void readJoint(const TomlTable& table, Joint& joint) {
  if (joint.longest == 0) table.fail("position", "a ball must not start at its parent's centre");
  joint.shortest = table.positive("shortest", joint.shortest);
  joint.longest = table.positive("longest", joint.longest);
  table.require(joint.shortest <= joint.longest, table.has("shortest") ? "shortest" : "longest",
                "'shortest' is {:.4g}, which is more than 'longest', {:.4g}", joint.shortest,
                joint.longest);
  joint.rest = readDirection(table, "rest", joint.rest);
  joint.limit = readAngle(table, "limit", 180);
  table.require(joint.limit >= 0 && joint.limit <= std::numbers::pi, "limit",
                "'limit' must be from 0 to 180 degrees");
}

/// The names and the limbs of all figures so far. A limb joins the cast only after the last ball.
struct Gathered {
  NameList names;
  std::size_t figures = 0;
  std::vector<std::pair<std::string, Limb>> limbs;
};

Limb readLimb(const TomlTable& table, const Joint& joint) {
  table.allowOnly({"name", "socket", "pole", "upper", "lower"});
  return {joint.parent,
          joint.child,
          readVector(table, "socket", Vec3::Zero()),
          readDirection(table, "pole", Vec3::UnitZ()),
          table.positive("upper"),
          table.positive("lower")};
}

void addCopy(const TomlTable& figure, const Placement& at, Gathered& all, Scene& scene) {
  const auto claimName = [&](const TomlTable& table) {
    std::string name = at.name + "." + readName(table);
    all.names.add(table, name);
    return name;
  };
  const std::size_t root = scene.balls.size();
  NameList parts;
  for (const TomlTable& table : figure.tables("ball")) {
    const bool isRoot = scene.balls.size() == root;
    requireKeysOfRole(table, isRoot);
    const std::size_t parent = isRoot ? root : root + parts.find(table, "parent");
    parts.add(table, readName(table));
    scene.add(claimName(table), readBall(table, figure, at), readColour(table, at.colour));
    scene.spins.back() = at.rotation * readVector(table, "spin", Vec3::Zero());
    if (!isRoot) readJoint(table, scene.tieTo(parent));
    if (!table.has("limb")) continue;
    const Limb limb = readLimb(table.table("limb"), scene.joints.back());
    all.limbs.emplace_back(claimName(table.table("limb")), limb);
  }
}

void addFigures(const TomlTable& figure, Gathered& all, Scene& scene) {
  figure.allowOnly({"name", "position", "heading", "velocity", "restitution", "friction", "colour",
                    "columns", "rows", "spacing", "turn", "ball"});
  const std::size_t columns = figure.whole("columns", 1, 1000, 1);
  const std::size_t copies = columns * figure.whole("rows", 1, 1000, 1);
  const std::size_t balls = figure.tables("ball").size();
  if (balls == 0) figure.fail("ball", "a figure needs at least one [[figure.ball]]");
  figure.require(scene.balls.size() + copies * balls <= mostBalls, "rows",
                 "a scene may have at most {} balls", mostBalls);
  for (std::size_t n = 0; n < copies; ++n) {
    const std::size_t row = n / columns;
    const Vec3 cell(static_cast<double>(n % columns), 0, static_cast<double>(row));
    const double heading =
        readAngle(figure, "heading", 0) + static_cast<double>(n) * readAngle(figure, "turn", 0);
    const Placement placement{
        copies == 1 ? readName(figure) : fmt::format("{}.{}", readName(figure), n),
        readVector(figure, "position", Vec3::Zero()) + figure.positive("spacing", 1) * cell,
        Quat(Eigen::AngleAxisd(heading, Vec3::UnitY())),
        readColour(figure, paletteColour(++all.figures))};
    addCopy(figure, placement, all, scene);
  }
}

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

  Gathered all;
  for (const TomlTable& table : file.tables("figure")) addFigures(table, all, scene);
  for (const auto& [name, limb] : all.limbs) scene.addLimb(name, limb);
  for (const TomlTable& table : file.tables("bomb")) {
    table.allowOnly({"position", "strength", "radius", "time"});
    scene.bombs.push_back({readVector(table, "position", Vec3::Zero()), table.positive("strength"),
                           table.positive("radius"), table.notNegative("time", 0)});
  }
  readOutline(file, scene);
  return scene;
}

}  // namespace tumble::ragdoll
