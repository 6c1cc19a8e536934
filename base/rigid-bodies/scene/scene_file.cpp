#include "base/rigid-bodies/scene/scene_file.hpp"

#include <algorithm>
#include <random>

#include "base/input/nearest_word.hpp"
#include "base/input/outline_table.hpp"

namespace tumble::rigid {
namespace {

constexpr double maxBodies = 100000;

Extensions readExtensions(const TomlTable& file) {
  if (!file.has("uses")) return {};
  Extensions uses{false, false, false, false};
  for (const std::string& name : file.texts("uses")) {
    const std::vector<std::string> known{"spheres", "boxes", "joints", "stacking"};
    file.require(name == "base" || std::ranges::count(known, name) > 0, "uses",
                 "unknown extension '{}'; the nearest is '{}'", name, nearestWord(name, known));
    uses.boxes |= name == "boxes";
    uses.stacking |= name == "stacking";
    uses.joints |= name == "joints";
    uses.spheres |= name == "spheres" || uses.boxes || uses.stacking;
  }
  return uses;
}

void readMaterial(const TomlTable& table, RigidBody& body) {
  body.friction = table.notNegative("friction", body.friction);
  body.restitution = readFraction(table, "restitution", body.restitution);
}

SceneBody readPlane(const TomlTable& table) {
  table.allowOnly({"point", "normal", "restitution", "friction", "colour"});
  const Vec3 normal = readDirection(table, "normal", Vec3::UnitY());
  SceneBody plane{planeBody({readVector(table, "point", Vec3::Zero()), normal})};
  readMaterial(table, plane.body);
  plane.colour = readColour(table, plane.colour);
  return plane;
}

Shape readShape(const TomlTable& table) {
  table.require(table.has("sphere") != table.has("box"), "box",
                "a body needs either 'sphere' (a radius) or 'box' (three half sizes)");
  if (table.has("sphere")) return Shape::sphere(table.positive("sphere"));
  const Vec3 halfSizes = readVector(table, "box");
  table.require(halfSizes.minCoeff() > 0, "box", "the half sizes in 'box' must be positive, not {}",
                halfSizes.minCoeff());
  return Shape::box(halfSizes);
}

double readMass(const TomlTable& table, const Shape& shape) {
  if (!table.has("density")) return table.positive("mass", 1);
  if (table.has("mass")) table.fail("density", "give 'mass' or 'density', not both");
  const double mass = table.positive("density") * shape.volume();
  table.require(std::isnormal(mass), "density", "this makes a mass of {}", mass);
  return mass;
}

Quat readRotation(const TomlTable& table) {
  if (!table.has("rotation")) return Quat::Identity();
  const Eigen::Vector4d given(table.numbers("rotation", 4).data());
  table.require(!given.isZero(0), "rotation",
                "'rotation' must not be zero; no turn is [1, 0, 0, 0]");
  const Eigen::Vector4d unit = given.stableNormalized();
  return {unit[0], unit[1], unit[2], unit[3]};
}

SceneBody readBody(const TomlTable& table) {
  table.allowOnly(
      {"name",     "sphere",           "box",         "mass",     "density", "position", "rotation",
       "velocity", "angular_velocity", "restitution", "friction", "fixed",   "start",    "force",
       "torque",   "tube_until",       "colour",      "repeat",   "spacing", "scatter"});
  SceneBody entry;
  RigidBody& body = entry.body;
  body.name = readName(table);
  body.shape = readShape(table);
  body.mass = readMass(table, body.shape);
  body.position = readVector(table, "position", Vec3::Zero());
  body.rotation = readRotation(table);
  body.velocity = readVector(table, "velocity", Vec3::Zero());
  body.angularVelocity = readVector(table, "angular_velocity", Vec3::Zero());
  body.force = readVector(table, "force", Vec3::Zero());
  body.torque = readVector(table, "torque", Vec3::Zero());
  body.fixed = table.flag("fixed", false);
  const bool atRest = body.velocity.isZero(0) && body.angularVelocity.isZero(0);
  table.require(atRest || !body.fixed, "fixed",
                "a fixed body cannot have a velocity or an angular velocity");
  readMaterial(table, body);
  entry.start = table.notNegative("start", 0);
  entry.tubeUntil = table.notNegative("tube_until", 0);
  return entry;
}

void addBody(const TomlTable& table, SceneBody entry, Scene& scene, NameList& names) {
  entry.colour = readColour(table, paletteColour(names.add(table, entry.body.name) - 1));
  scene.bodies.push_back(std::move(entry));
}

Eigen::Array3i readRepeat(const TomlTable& table, const Scene& scene) {
  const Eigen::Array3d counts = readVector(table, "repeat");
  table.require(counts.minCoeff() >= 1 && (counts == counts.floor()).all(), "repeat",
                "'repeat' is three whole numbers, each at least 1");
  table.require(static_cast<double>(scene.bodies.size()) + counts.prod() <= maxBodies, "repeat",
                "a scene may have at most {} bodies", maxBodies);
  return counts.cast<int>();
}

/// One body or, with `repeat`, a grid of them named name-1, name-2, …; x runs fastest, then z.
void addBodies(const TomlTable& table, Scene& scene, NameList& names) {
  const SceneBody first = readBody(table);
  if (!table.has("repeat")) {
    for (const char* key : {"spacing", "scatter"}) {
      table.require(!table.has(key), key, "'{}' needs 'repeat'", key);
    }
    return addBody(table, first, scene, names);
  }
  const Eigen::Array3i counts = readRepeat(table, scene);
  const Vec3 spacing = readVector(table, "spacing", 2 * first.body.shape.halfSizes());
  const Vec3 scatter = readVector(table, "scatter", Vec3::Zero());
  // The standard fixes this generator's numbers, so a scene is the same on every machine.
  std::mt19937 draw(static_cast<std::uint32_t>(scene.bodies.size()));
  for (int n = 0; n < counts.prod(); ++n) {
    const int row = n / counts.x();
    const Eigen::Vector3i cell(n % counts.x(), row / counts.z(), row % counts.z());
    SceneBody entry = first;
    entry.body.name += fmt::format("-{}", n + 1);
    entry.body.position += spacing.cwiseProduct(cell.cast<double>());
    for (int axis = 0; axis < 3; ++axis) {
      entry.body.position[axis] += scatter[axis] * (std::ldexp(draw(), -31) - 1);
    }
    addBody(table, entry, scene, names);
  }
}

/// `names` has the world and then the bodies, which follow the planes in the scene.
void readJointsAndImpulses(const TomlTable& file, const NameList& names, Scene& scene) {
  const std::size_t planes = file.tables("plane").size();
  const auto readId = [&](const TomlTable& table, const char* key) {
    const std::size_t number = names.find(table, key);
    return static_cast<BodyId>(number == 0 ? 0 : planes + number);
  };
  for (const TomlTable& table : file.tables("joint")) {
    table.allowOnly({"a", "b", "anchor_a", "anchor_b"});
    const Joint joint{readId(table, "a"), readId(table, "b"), readVector(table, "anchor_a"),
                      readVector(table, "anchor_b")};
    if (joint.a == joint.b) table.fail("b", "a joint needs two different bodies");
    scene.joints.push_back(joint);
  }
  for (const TomlTable& table : file.tables("impulse")) {
    table.allowOnly({"body", "time", "impulse", "point"});
    scene.impulses.push_back({table.notNegative("time", 0), readId(table, "body"),
                              readVector(table, "impulse"),
                              readVector(table, "point", Vec3::Zero())});
    if (scene.impulses.back().body == 0) table.fail("body", "an impulse cannot move the world");
  }
}

}  // namespace

Scene readScene(const TomlTable& file) {
  file.allowOnly({"assignment", "uses", "gravity", "dt", "duration", "collisions", "caption",
                  "speed", "shutter", "camera", "plane", "body", "joint", "impulse"});
  Scene scene;
  scene.uses = readExtensions(file);
  scene.gravity = readVector(file, "gravity", scene.gravity);
  scene.collisions = file.flag("collisions", true);
  scene.caption = file.text("caption", "");

  NameList names;
  names.add(file, "world");
  for (const TomlTable& table : file.tables("plane")) scene.bodies.push_back(readPlane(table));
  for (const TomlTable& table : file.tables("body")) addBodies(table, scene, names);
  readJointsAndImpulses(file, names, scene);
  scene.staging = readStaging(file, scene.subject());
  if (scene.bodies.empty()) file.fail("body", "the scene is empty: it has no [[body]]");
  return scene;
}

}  // namespace tumble::rigid
