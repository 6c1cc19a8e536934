#include "base/rigid-bodies/scene/scene_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <random>

#include "base/input/nearest_word.hpp"
#include "base/input/outline_table.hpp"

namespace tumble::rigid {
namespace {

constexpr double maxBodies = 100000;

using IdsByName = std::map<std::string, BodyId>;

Extensions readExtensions(const TomlTable& file) {
  if (!file.has("uses")) return {};
  Extensions uses{false, false, false, false};
  for (const std::string& name : file.texts("uses")) {
    if (name == "spheres") {
      uses.spheres = true;
    } else if (name == "boxes") {
      uses.boxes = uses.spheres = true;
    } else if (name == "stacking") {
      uses.stacking = uses.spheres = true;
    } else if (name == "joints") {
      uses.joints = true;
    } else if (name != "base") {
      file.fail("uses", fmt::format("unknown extension '{}'; the nearest is '{}'", name,
                                    nearestWord(name, {"spheres", "boxes", "joints", "stacking"})));
    }
  }
  return uses;
}

void readMaterial(const TomlTable& table, RigidBody& body) {
  body.friction = table.notNegative("friction", body.friction);
  body.restitution = table.notNegative("restitution", body.restitution);
  if (body.restitution > 1) {
    table.fail("restitution",
               fmt::format("'restitution' must be from 0 to 1, not {}", body.restitution));
  }
}

SceneBody readPlane(const TomlTable& table) {
  table.allowOnly({"point", "normal", "restitution", "friction", "colour"});
  const Vec3 normal = readVector(table, "normal", Vec3::UnitY());
  if (normal.isZero(0)) table.fail("normal", "'normal' must not be zero");
  SceneBody plane;
  plane.body = planeBody({readVector(table, "point", Vec3::Zero()), normal.stableNormalized()});
  readMaterial(table, plane.body);
  plane.colour = readColour(table, plane.colour);
  return plane;
}

Shape readShape(const TomlTable& table) {
  if (table.has("sphere") == table.has("box")) {
    table.fail("box", "a body needs either 'sphere' (a radius) or 'box' (three half sizes)");
  }
  if (table.has("sphere")) return Shape::sphere(table.positive("sphere"));
  const Vec3 halfSizes = readVector(table, "box");
  if (halfSizes.minCoeff() <= 0) {
    table.fail("box", fmt::format("the half sizes in 'box' must be positive, not {}",
                                  halfSizes.minCoeff()));
  }
  return Shape::box(halfSizes);
}

double readMass(const TomlTable& table, const Shape& shape) {
  if (!table.has("density")) return table.positive("mass", 1);
  if (table.has("mass")) table.fail("density", "give 'mass' or 'density', not both");
  const double mass = table.positive("density") * shape.volume();
  if (!std::isnormal(mass)) table.fail("density", fmt::format("this makes a mass of {}", mass));
  return mass;
}

Quat readRotation(const TomlTable& table) {
  if (!table.has("rotation")) return Quat::Identity();
  const Eigen::Vector4d given(table.numbers("rotation", 4).data());
  if (given.isZero(0))
    table.fail("rotation", "'rotation' must not be zero; no turn is [1, 0, 0, 0]");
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
  body.name = table.text("name");
  if (body.name.empty()) table.fail("name", "'name' must not be empty");
  body.shape = readShape(table);
  body.mass = readMass(table, body.shape);
  body.position = readVector(table, "position", Vec3::Zero());
  body.rotation = readRotation(table);
  body.velocity = readVector(table, "velocity", Vec3::Zero());
  body.angularVelocity = readVector(table, "angular_velocity", Vec3::Zero());
  body.force = readVector(table, "force", Vec3::Zero());
  body.torque = readVector(table, "torque", Vec3::Zero());
  body.fixed = table.flag("fixed", false);
  if (body.fixed && !(body.velocity.isZero(0) && body.angularVelocity.isZero(0))) {
    table.fail("fixed", "a fixed body cannot have a velocity or an angular velocity");
  }
  readMaterial(table, body);
  entry.start = table.notNegative("start", 0);
  entry.tubeUntil = table.notNegative("tube_until", 0);
  return entry;
}

void addBody(const TomlTable& table, SceneBody entry, Scene& scene, IdsByName& ids) {
  if (!ids.emplace(entry.body.name, scene.bodies.size() + 1).second) {
    table.fail("name", fmt::format("the name '{}' is already taken", entry.body.name));
  }
  entry.colour = readColour(table, paletteColour(ids.size() - 2));
  scene.bodies.push_back(std::move(entry));
}

Eigen::Array3i readRepeat(const TomlTable& table, const Scene& scene) {
  const Eigen::Array3d counts = readVector(table, "repeat");
  if (counts.minCoeff() < 1 || (counts != counts.floor()).any()) {
    table.fail("repeat", "'repeat' is three whole numbers, each at least 1");
  }
  if (static_cast<double>(scene.bodies.size()) + counts.prod() > maxBodies) {
    table.fail("repeat", fmt::format("a scene may have at most {} bodies", maxBodies));
  }
  return counts.cast<int>();
}

/// One body or, with `repeat`, a grid of them named name-1, name-2, …; x runs fastest, then z.
void addBodies(const TomlTable& table, Scene& scene, IdsByName& ids) {
  const SceneBody first = readBody(table);
  if (!table.has("repeat")) {
    for (const char* key : {"spacing", "scatter"}) {
      if (table.has(key)) table.fail(key, fmt::format("'{}' needs 'repeat'", key));
    }
    return addBody(table, first, scene, ids);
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
    addBody(table, entry, scene, ids);
  }
}

BodyId readBodyId(const TomlTable& table, const std::string& key, const IdsByName& ids) {
  const std::string name = table.text(key);
  if (const auto found = ids.find(name); found != ids.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& entry : ids) names.push_back(entry.first);
  table.fail(key, fmt::format("no body is named '{}'; the nearest name is '{}'", name,
                              nearestWord(name, names)));
}

Joint readJoint(const TomlTable& table, const IdsByName& ids) {
  table.allowOnly({"a", "b", "anchor_a", "anchor_b"});
  Joint joint{readBodyId(table, "a", ids), readBodyId(table, "b", ids),
              readVector(table, "anchor_a"), readVector(table, "anchor_b")};
  if (joint.a == joint.b) table.fail("b", "a joint needs two different bodies");
  return joint;
}

SceneImpulse readImpulse(const TomlTable& table, const IdsByName& ids) {
  table.allowOnly({"body", "time", "impulse", "point"});
  SceneImpulse blow{table.notNegative("time", 0), readBodyId(table, "body", ids),
                    readVector(table, "impulse"), readVector(table, "point", Vec3::Zero())};
  if (blow.body == 0) table.fail("body", "an impulse cannot move the world");
  return blow;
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

  IdsByName ids{{"world", 0}};
  for (const TomlTable& table : file.tables("plane")) scene.bodies.push_back(readPlane(table));
  for (const TomlTable& table : file.tables("body")) addBodies(table, scene, ids);
  for (const TomlTable& table : file.tables("joint")) scene.joints.push_back(readJoint(table, ids));
  for (const TomlTable& table : file.tables("impulse")) {
    scene.impulses.push_back(readImpulse(table, ids));
  }
  scene.staging = readStaging(file, scene.subject());
  if (scene.bodies.empty()) file.fail("body", "the scene is empty: it has no [[body]]");
  return scene;
}

}  // namespace tumble::rigid
