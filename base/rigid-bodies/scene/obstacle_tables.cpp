#include "base/rigid-bodies/scene/obstacle_tables.hpp"

#include "base/geometry/ground_files.hpp"
#include "base/geometry/level_file.hpp"
#include "base/input/staging_table.hpp"
#include "base/rigid-bodies/hull.hpp"

namespace tumble::rigid {
inline namespace framework {
namespace {

constexpr std::size_t mostBytesOfAllFiles = 300 << 20;
/// A player of Quake is then 1.7 m tall.
constexpr double metresInLevelUnit = 0.03;

void allowObstacleKeys(const TomlTable& table, std::vector<std::string> own) {
  own.insert(own.end(), {"file", "friction", "restitution", "colour"});
  table.allowOnly(own);
}

double readScale(const TomlTable& table, const std::string& key, double fallback) {
  const double scale = table.positive(key, fallback);
  table.require(scale >= 1e-6 && scale <= 1e6, key, "'{}' must be from 1e-6 to 1e6", key);
  return scale;
}

/// Whether two lines of `count` heights are equal, as far as a file rounds them.
bool linesMatch(const std::vector<double>& heights, std::size_t second, std::size_t stride,
                std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    if (std::abs(heights[i * stride] - heights[second + i * stride]) > 2e-6) return false;
  }
  return true;
}

}  // namespace

NamedFile ObstacleReader::file(const TomlTable& table, const std::string& key,
                               std::size_t mostBytes) {
  NamedFile named = table.file(key, mostBytes);
  table.require((bytes_ += named.bytes.size()) <= mostBytesOfAllFiles, key,
                "a scene's files may come to at most {} MiB", mostBytesOfAllFiles >> 20);
  return named;
}

void ObstacleReader::count(const TomlTable& table, std::size_t triangles) {
  triangles_ += triangles;
  table.require(triangles_ <= mostTriangles, "file",
                "with {}, the scene has {} triangles; the limit is {}", table.text("file"),
                triangles_, mostTriangles);
}

SceneBody ObstacleReader::placed(const TomlTable& table, TriangleMesh mesh, double defaultScale) {
  count(table, mesh.triangles.size());
  const Vec3 position = readVector(table, "position", Vec3::Zero());
  const double scale = readScale(table, "scale", defaultScale);
  for (Vec3& vertex : mesh.vertices) vertex = position + scale * vertex;
  return {meshBody(Mesh(std::move(mesh)))};
}

SceneBody ObstacleReader::mesh(const TomlTable& table) {
  allowObstacleKeys(table, {"position", "scale"});
  const NamedFile named = file(table, "file", mostGroundBytes);
  return placed(table, parseObj(named.bytes, named.name), 1);
}

// Where a tile's last line of heights is its first one again, the next tile starts on it. Otherwise
// one more cell joins the two, so that there is never a cliff.
SceneBody ObstacleReader::terrain(const TomlTable& table) {
  allowObstacleKeys(table, {"corner", "spacing", "repeat"});
  const NamedFile named = file(table, "file", mostGroundBytes);
  const HeightTable grid = parseHeightTable(named.bytes, named.name);
  const Vec3 corner = readVector(table, "corner", Vec3::Zero());
  const double spacing = readScale(table, "spacing", 1);
  const bool repeats = table.flag("repeat", false);

  std::size_t across = grid.columns - 1, down = grid.rows - 1;  // cells
  if (repeats && !linesMatch(grid.heights, across, grid.columns, grid.rows)) ++across;
  if (repeats && !linesMatch(grid.heights, down * grid.columns, 1, grid.columns)) ++down;
  count(table, 2 * across * down);
  const auto offsetOf = [&](std::size_t i, std::size_t j) {
    return Vec3(spacing * static_cast<double>(i), 0, spacing * static_cast<double>(j));
  };
  TriangleMesh mesh;
  mesh.addGrid(across + 1, down + 1, [&](std::size_t i, std::size_t j) {
    const std::size_t at = repeats ? j % down * grid.columns + i % across : j * grid.columns + i;
    return Vec3(corner + offsetOf(i, j) + grid.heights[at] * Vec3::UnitY());
  });
  SceneBody entry{meshBody(Mesh(std::move(mesh), repeats ? offsetOf(across, down) : Vec3::Zero()))};
  entry.body.name = "terrain";
  return entry;
}

SceneBody ObstacleReader::level(const TomlTable& table) {
  allowObstacleKeys(table, {"map", "position", "scale"});
  std::string ending = std::filesystem::path(table.text("file")).extension();
  for (char& letter : ending)
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const bool isArchive = ending == ".pk3" || ending == ".zip";
  table.require(isArchive || !table.has("map"), "map", "'map' chooses a level in a .pk3 file");
  const NamedFile named = file(table, "file", isArchive ? mostPk3Bytes : mostBspBytes);
  Level level = isArchive ? parsePk3(named.bytes, named.name, table.text("map", ""))
                          : parseBsp(named.bytes, named.name);
  SceneBody entry = placed(table, std::move(level.mesh), metresInLevelUnit);
  entry.body.name = "level";
  entry.isLevel = true;
  entry.unseenTriangles = level.unseen;
  return entry;
}

Shape ObstacleReader::hull(const TomlTable& table) {
  const std::pair key(table.text("hull"), readScale(table, "scale", 1));
  if (hulls_.contains(key)) return hulls_.at(key);
  const NamedFile named = file(table, "hull", mostGroundBytes);
  std::vector<Vec3> points = parseObjVertices(named.bytes, named.name);
  for (Vec3& point : points) point *= key.second;
  Polyhedron solid = convexHull(std::move(points), named.name);
  table.require((triangles_ += 2 * solid.vertices.size()) <= mostTriangles, "hull",
                "the scene has more than {} triangles", mostTriangles);
  return hulls_[key] = Shape::hull(Hull(std::move(solid)));
}

}  // namespace framework
}  // namespace tumble::rigid
