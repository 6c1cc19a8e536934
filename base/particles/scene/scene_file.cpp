#include "base/particles/scene/scene_file.hpp"

#include <fstream>

#include "base/particles/scene/grid_table.hpp"
#include "base/particles/scene/ground_files.hpp"

namespace tumble::particles {
namespace {

void readParticle(const TomlTable& table, NameList& names, Scene& scene) {
  table.allowOnly({"name", "position", "velocity", "mass", "radius", "pinned", "colour"});
  Particle particle;
  particle.position = readVector(table, "position", particle.position);
  particle.mass = table.positive("mass", particle.mass);
  particle.radius = table.positive("radius", particle.radius);
  particle.pinned = table.flag("pinned", false);
  const std::size_t index = names.add(table, readName(table));
  scene.add(readName(table), particle, readVector(table, "velocity", Vec3::Zero()),
            readColour(table, paletteColour(index)));
}

void readLink(const TomlTable& table, const NameList& names, Scene& scene) {
  table.allowOnly({"a", "b", "kind", "length", "firmness", "stiffness", "damping"});
  Link link = readLinkKind(table);
  link.a = names.find(table, "a");
  link.b = names.find(table, "b");
  if (link.a == link.b) table.fail("b", "a link needs two different particles");
  link.length = table.notNegative("length", scene.distance(link.a, link.b));
  scene.join(link);
}

/// Parses the file that the key `file` names, from the scene's folder.
template <class Ground>
Ground readGround(const TomlTable& table, Ground (*parse)(const std::string&, const std::string&)) {
  constexpr std::uintmax_t mostBytes = 8 << 20;
  const std::optional<std::filesystem::path> folder = table.folder();
  if (!folder) table.fail("file", "this scene is not read from a folder, so it can name no file");
  const std::filesystem::path file = *folder / table.text("file");
  std::error_code error;
  const std::uintmax_t bytes = file_size(file, error);
  table.require(!error, "file", "{}: {}", file.string(), error.message());
  if (bytes > mostBytes) table.fail("file", file.string() + " is larger than 8 MiB");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) table.fail("file", file.string() + " cannot be read");
  return parse({std::istreambuf_iterator<char>(stream), {}}, file.string());
}

void readObstacles(const TomlTable& file, Scene& scene) {
  // Reads the keys that all obstacles have, and gives the friction.
  const auto finish = [&](const TomlTable& table, std::vector<std::string> keys) {
    keys.insert(keys.end(), {"friction", "colour"});
    table.allowOnly(keys);
    scene.obstacleColours.push_back(readColour(table, {0.84F, 0.85F, 0.87F}));
    return table.notNegative("friction", 0.5);
  };
  for (const TomlTable& table : file.tables("plane")) {
    const double friction = finish(table, {"point", "normal"});
    scene.obstacles.planes.push_back({readVector(table, "point", Vec3::Zero()),
                                      readDirection(table, "normal", Vec3::UnitY()), friction});
  }
  for (const TomlTable& table : file.tables("sphere")) {
    const double friction = finish(table, {"centre", "radius"});
    scene.obstacles.spheres.push_back(
        {readVector(table, "centre", Vec3::Zero()), table.positive("radius"), friction});
  }
  for (const TomlTable& table : file.tables("terrain")) {
    const double friction = finish(table, {"file", "corner", "spacing"});
    Terrain& terrain = scene.obstacles.terrains.emplace_back(readGround(table, parseHeights));
    terrain.corner = readVector(table, "corner", Vec3::Zero());
    terrain.spacing = table.positive("spacing", 1);
    terrain.friction = friction;
  }
  for (const TomlTable& table : file.tables("mesh")) {
    const double friction = finish(table, {"file", "position", "scale"});
    Mesh& mesh = scene.obstacles.meshes.emplace_back(readGround(table, parseMesh));
    const Vec3 position = readVector(table, "position", Vec3::Zero());
    const double scale = table.positive("scale", 1);
    for (Vec3& vertex : mesh.vertices) vertex = position + scale * vertex;
    mesh.friction = friction;
  }
}

void readAir(const TomlTable& table, Scene& scene) {
  table.allowOnly({"wind", "gust", "gust_period", "pressure", "drag"});
  scene.air.wind = readVector(table, "wind", scene.air.wind);
  scene.air.pressure = table.notNegative("pressure", scene.air.pressure);
  scene.gust = readVector(table, "gust", scene.gust);
  scene.gustPeriod = table.positive("gust_period", scene.gustPeriod);
  scene.drag = table.notNegative("drag", scene.drag);
}

}  // namespace

Scene readScene(const TomlTable& file) {
  allowSceneKeys(file, {"gravity", "sweeps", "air", "particle", "chain", "cloth", "jelly", "balls",
                        "link", "plane", "sphere", "terrain", "mesh"});
  Scene scene;
  scene.gravity = readVector(file, "gravity", scene.gravity);
  scene.sweeps = file.whole("sweeps", 1, 10000, 10);
  readAir(file.table("air"), scene);

  NameList names;
  for (const TomlTable& table : file.tables("particle")) readParticle(table, names, scene);
  for (const auto& [key, kind] : {std::pair{"chain", GridKind::Chain},
                                  {"cloth", GridKind::Cloth},
                                  {"jelly", GridKind::Jelly},
                                  {"balls", GridKind::Balls}}) {
    for (const TomlTable& table : file.tables(key)) readGrid(table, kind, names, scene);
  }
  for (const TomlTable& table : file.tables("link")) readLink(table, names, scene);
  readObstacles(file, scene);
  readOutline(file, scene);
  return scene;
}

}  // namespace tumble::particles
