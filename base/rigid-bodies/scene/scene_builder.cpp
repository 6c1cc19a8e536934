#include "base/rigid-bodies/scene/scene_builder.hpp"

#include <algorithm>
#include <random>

#include "base/input/encoding.hpp"
#include "base/input/nearest_word.hpp"

namespace tumble::rigid {
namespace {

constexpr double maxBodies = 100000;
constexpr std::size_t mostScriptText = 1 << 20;
constexpr std::size_t mostWishes = 100000;
/// The TOML parser recurses once for each dot of a key.
constexpr std::size_t longestWish = 2000;

Extensions readExtensions(const TomlTable& file) {
  if (!file.has("uses")) return {};
  Extensions uses{false, false, false, false};
  for (const std::string& name : file.texts("uses")) {
    const std::vector<std::string> known{"spheres", "boxes", "joints", "stacking", "levels"};
    file.require(name == "base" || std::ranges::count(known, name) > 0, "uses",
                 "unknown extension '{}'; the nearest is '{}'", name, nearestWord(name, known));
    uses.boxes |= name == "boxes";
    uses.stacking |= name == "stacking";
    uses.joints |= name == "joints";
    uses.spheres |= name == "spheres" || name == "levels" || uses.boxes || uses.stacking;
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
  return {planeBody({readVector(table, "point", Vec3::Zero()), normal})};
}

Shape readShape(const TomlTable& table, ObstacleReader& files) {
  const std::array keys{"sphere", "box", "capsule", "hull"};
  table.require(std::ranges::count_if(keys, [&](const char* key) { return table.has(key); }) == 1,
                "box",
                "a body needs either 'sphere' (a radius) or 'box' (three half sizes), or else "
                "'capsule' or 'hull'");
  table.require(table.has("hull") || !table.has("scale"), "scale", "'scale' needs 'hull'");
  if (table.has("sphere")) return Shape::sphere(table.positive("sphere"));
  if (table.has("hull")) return files.hull(table);
  if (table.has("capsule")) {
    const std::vector<double> sizes = table.numbers("capsule", 2);
    table.require(sizes[0] > 0 && sizes[1] >= 0, "capsule",
                  "'capsule' is a positive radius and a half length that is not negative");
    return Shape::capsule(sizes[0], sizes[1]);
  }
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

SceneBody readBody(const TomlTable& table, ObstacleReader& files) {
  table.allowOnly({"name",        "sphere",   "box",
                   "mass",        "density",  "position",
                   "rotation",    "velocity", "angular_velocity",
                   "restitution", "friction", "fixed",
                   "start",       "force",    "torque",
                   "tube_until",  "colour",   "repeat",
                   "spacing",     "scatter",  "capsule",
                   "hull",        "scale"});
  SceneBody entry;
  RigidBody& body = entry.body;
  body.name = readName(table);
  body.shape = readShape(table, files);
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

Eigen::Array3i readRepeat(const TomlTable& table, const Scene& scene) {
  const Eigen::Array3d counts = readVector(table, "repeat");
  table.require(counts.minCoeff() >= 1 && (counts == counts.floor()).all(), "repeat",
                "'repeat' is three whole numbers, each at least 1");
  table.require(static_cast<double>(scene.bodies.size()) + counts.prod() <= maxBodies, "repeat",
                "a scene may have at most {} bodies", maxBodies);
  return counts.cast<int>();
}

/// How far the line from `from` to `to` gets before it meets the mesh, from 0 to 1.
double shareInTheClear(const Vec3& from, const Vec3& to, const TriangleMesh& mesh) {
  const Vec3 ray = to - from;
  const Eigen::AlignedBox3d path(from.cwiseMin(to), from.cwiseMax(to));
  double share = 1;
  for (const auto& [i, j, k] : mesh.triangles) {
    const Vec3 &a = mesh.vertices[i], &b = mesh.vertices[j], &c = mesh.vertices[k];
    if (!path.intersects(Eigen::AlignedBox3d(a).extend(b).extend(c))) continue;
    const Vec3 hit = (Mat3() << ray, a - b, a - c).finished().inverse() * (a - from);
    if (hit.minCoeff() >= 0 && hit.y() + hit.z() <= 1 && hit.x() > 1e-3)
      share = std::min(share, hit.x());
  }
  return share;
}

}  // namespace

SceneBuilder::SceneBuilder(const TomlTable& file) : file_(file), idsOfNames_{0} {
  file.allowOnly({"assignment", "uses", "gravity", "dt", "duration", "collisions", "caption",
                  "speed", "shutter", "camera", "script", "plane", "mesh", "terrain", "level",
                  "body", "joint", "impulse"});
  scene.uses = readExtensions(file);
  scene.gravity = readVector(file, "gravity", scene.gravity);
  scene.collisions = file.flag("collisions", true);
  scene.caption = file.text("caption", "");
  names_.add(file, "world");
  addTables(file);
  frame();
  if (file.has("script")) {
    const NamedFile script = file.file("script", mostScriptText);
    scene.scriptName = script.name;
    scene.script = inUtf8(script.bytes, "CP1252");
  }
  if (scene.bodies.empty() && !file.has("script"))
    file.fail("body", "the scene is empty: it has no [[body]]");
}

Addition SceneBuilder::grant(const Wish& wish) {
  const std::size_t line = std::clamp<std::size_t>(wish.line, 1, scene.script.size() + 1);
  const auto fail = [&](const std::string& cause) {
    throw InputError("{}:{}: {}", scene.scriptName, line, cause);
  };
  if (wish.text.size() > longestWish) fail("this table is too long");
  if (++wishes_ > mostWishes)
    fail(fmt::format("a script may add at most {} things: is this an endless loop?", mostWishes));
  const auto bodies = std::ssize(scene.bodies), joints = std::ssize(scene.joints),
             impulses = std::ssize(scene.impulses);
  try {
    // Any message then has the script's own line.
    addTables(file_.parseBeside(std::string(line - 1, '\n') + wish.text, scene.scriptName));
  } catch (const InputError& error) {
    if (!std::string_view(error.what()).starts_with(scene.scriptName)) fail(error.what());
    throw;
  }
  return {{scene.bodies.begin() + bodies, scene.bodies.end()},
          {scene.joints.begin() + joints, scene.joints.end()},
          {scene.impulses.begin() + impulses, scene.impulses.end()}};
}

// From outside, a level shows only its walls, so the camera comes in until none is in the way.
void SceneBuilder::frame() {
  scene.staging = readStaging(file_, scene.subject());
  if (file_.table("camera").has("position")) return;
  Camera& camera = scene.staging.camera;
  const Vec3 target(camera.target.data());
  for (const SceneBody& entry : scene.bodies) {
    if (!entry.isLevel) continue;
    const Vec3 eye(camera.position.data());
    const double share = shareInTheClear(target, eye, entry.body.shape.mesh().tile());
    if (share == 1) continue;
    Vec3::Map(camera.position.data()) = target + 0.9 * share * (eye - target);
    camera.fieldOfView = file_.table("camera").positive("field_of_view", 70);
  }
}

void SceneBuilder::addTables(const TomlTable& file) {
  for (const TomlTable& table : file.tables("plane")) addScenery(table, readPlane(table));
  for (const TomlTable& table : file.tables("mesh")) addScenery(table, obstacles_.mesh(table));
  for (const TomlTable& table : file.tables("terrain"))
    addScenery(table, obstacles_.terrain(table));
  for (const TomlTable& table : file.tables("level")) addScenery(table, obstacles_.level(table));
  for (const TomlTable& table : file.tables("body")) addBodies(table);
  addJointsAndImpulses(file);
}

void SceneBuilder::addScenery(const TomlTable& table, SceneBody entry) {
  readMaterial(table, entry.body);
  entry.colour = readColour(table, entry.colour);
  scene.bodies.push_back(std::move(entry));
}

void SceneBuilder::addBody(const TomlTable& table, SceneBody entry) {
  entry.colour = readColour(table, paletteColour(names_.add(table, entry.body.name) - 1));
  scene.bodies.push_back(std::move(entry));
  idsOfNames_.push_back(scene.bodies.size());
}

/// One body or, with `repeat`, a grid of them named name-1, name-2, …; x runs fastest, then z.
void SceneBuilder::addBodies(const TomlTable& table) {
  const SceneBody first = readBody(table, obstacles_);
  if (!table.has("repeat")) {
    for (const char* key : {"spacing", "scatter"}) {
      table.require(!table.has(key), key, "'{}' needs 'repeat'", key);
    }
    return addBody(table, first);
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
    addBody(table, entry);
  }
}

void SceneBuilder::addJointsAndImpulses(const TomlTable& file) {
  const auto readId = [&](const TomlTable& table, const char* key) {
    return idsOfNames_[names_.find(table, key)];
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

}  // namespace tumble::rigid
