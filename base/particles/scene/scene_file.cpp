#include "base/particles/scene/scene_file.hpp"

#include <fnmatch.h>

#include "base/input/outline_table.hpp"
#include "base/particles/scene/ground_files.hpp"

namespace tumble::particles {
namespace {

constexpr double mostParticles = 20000;
constexpr double mostBalls = 300;  // each pair of them has a bumper

/// The tables that make many particles at once.
enum class GridKind { Chain, Cloth, Jelly, Balls };

using Cell = Eigen::Array3i;

struct Grid {
  std::size_t dimensions = 3;
  Cell count = Cell::Ones();
  std::size_t first = 0;  ///< the place of its first particle in the scene

  bool holds(const Cell& cell) const { return (cell >= 0).all() && (cell < count).all(); }
  std::size_t at(const Cell& cell) const {
    return first + static_cast<std::size_t>(cell[0] + count[0] * (cell[1] + count[1] * cell[2]));
  }
  std::vector<Cell> cells() const {
    std::vector<Cell> all(static_cast<std::size_t>(count.prod()));
    for (int n = 0; Cell & cell : all) {
      cell = {n % count[0], n / count[0] % count[1], n / count[0] / count[1]};
      ++n;
    }
    return all;
  }
};

Grid readCounts(const TomlTable& table, GridKind kind, std::size_t first) {
  Grid grid{kind == GridKind::Chain ? 1U : kind == GridKind::Cloth ? 2U : 3U, Cell::Ones(), first};
  const double least = kind == GridKind::Balls ? 1 : 2;
  const double most = kind == GridKind::Balls ? mostBalls : mostParticles;
  double total = 1;
  for (Eigen::Index axis = 0; const double count : table.numbers("count", grid.dimensions)) {
    total *= count;
    table.require(count >= least && count == std::floor(count) && total <= most, "count",
                  "'count' takes whole numbers from {} up, which may make {} particles in all",
                  least, most);
    grid.count[axis++] = static_cast<int>(count);
  }
  table.require(static_cast<double>(first) + total <= mostParticles, "count",
                "a scene may have at most {} particles", mostParticles);
  return grid;
}

/// The offset from one particle to the next, along each edge.
std::array<Vec3, 3> readStrides(const TomlTable& table, const Grid& grid) {
  const std::vector<std::vector<double>> edges = table.rows("edges", 3);
  table.require(edges.size() == grid.dimensions, "edges", "'edges' must be a list of {} vectors",
                grid.dimensions);
  std::array<Vec3, 3> strides{Vec3::Zero(), Vec3::Zero(), Vec3::Zero()};
  for (std::size_t axis = 0; axis < edges.size(); ++axis) {
    const int gaps = grid.count[static_cast<Eigen::Index>(axis)] - 1;
    if (gaps == 0) continue;
    strides[axis] = Vec3(edges[axis].data()) / gaps;
    if (strides[axis].isZero(0)) table.fail("edges", "an edge must not be zero");
  }
  return strides;
}

void addParticles(const TomlTable& table, const Grid& grid, const Colour& colour, NameList& names,
                  Scene& scene) {
  const std::string name = readName(table);
  const Vec3 corner = readVector(table, "corner", Vec3::Zero());
  const Vec3 velocity = readVector(table, "velocity", Vec3::Zero());
  const std::array<Vec3, 3> strides = readStrides(table, grid);
  const std::vector<std::string> pins = table.texts("pin");
  std::vector<std::string> unused = pins;
  Particle particle;
  particle.mass = table.positive("mass", 1) / grid.count.prod();
  particle.radius = table.positive("radius", 0.02);

  for (const Cell& cell : grid.cells()) {
    std::string place = std::to_string(cell[0]);
    if (grid.dimensions > 1) place += "." + std::to_string(cell[1]);
    if (grid.dimensions > 2) place += "." + std::to_string(cell[2]);
    const auto matches = [&](const std::string& pin) {
      return fnmatch(pin.c_str(), place.c_str(), 0) == 0;
    };
    std::erase_if(unused, matches);
    particle.pinned = std::ranges::any_of(pins, matches);
    particle.position = corner + cell[0] * strides[0] + cell[1] * strides[1] + cell[2] * strides[2];
    const std::string fullName = fmt::format("{}.{}", name, place);
    names.add(table, fullName);
    scene.add(fullName, particle, velocity, colour);
  }
  if (!unused.empty()) {
    table.fail("pin", fmt::format("'{}' matches no particle; they run from '{}' to '{}'", unused[0],
                                  scene.cast[grid.first].name.substr(name.size() + 1),
                                  scene.cast.back().name.substr(name.size() + 1)));
  }
}

/// The keys `kind`, `firmness`, `stiffness` and `damping`.
Link readLinkKind(const TomlTable& table) {
  Link link;
  link.kind = static_cast<Link::Kind>(
      table.choice("kind", {"stick", "rope", "bumper", "spring", "damper"}));
  const std::string own = link.kind == Link::Kind::Spring   ? "stiffness"
                          : link.kind == Link::Kind::Damper ? "damping"
                                                            : "firmness";
  for (const char* key : {"firmness", "stiffness", "damping"}) {
    table.require(key == own || !table.has(key), key, "a {} takes '{}', not '{}'",
                  table.text("kind", "stick"), own, key);
  }
  link.firmness = readFraction(table, "firmness", 1);
  if (link.kind == Link::Kind::Spring) link.stiffness = table.positive(own);
  if (link.kind == Link::Kind::Damper) link.damping = table.positive(own);
  return link;
}

/// Links each particle to those around it, the diagonal ones included.
void linkNeighbours(const TomlTable& table, const Grid& grid, Scene& scene) {
  const Link pattern = readLinkKind(table);
  const double slack = table.positive("slack", 1);
  const double shear = readFraction(table, "shear", 1);
  for (const Cell& cell : grid.cells()) {
    // Of the 27 cells of a block, those after the middle one: each pair is met once.
    for (int n = 14; n < 27; ++n) {
      const Cell offset(n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1);
      const double share = offset.abs().sum() > 1 ? shear : 1;
      if (!grid.holds(cell + offset) || share == 0) continue;
      Link link = pattern;
      link.a = grid.at(cell);
      link.b = grid.at(cell + offset);
      link.length = slack * scene.distance(link.a, link.b);
      for (double* strength : {&link.firmness, &link.stiffness, &link.damping}) *strength *= share;
      scene.join(link, grid.dimensions == 1);
    }
  }
}

void linkAllByBumpers(const Grid& grid, Scene& scene) {
  for (std::size_t a = grid.first; a < scene.particles.size(); ++a) {
    for (std::size_t b = grid.first; b < a; ++b) {
      scene.join({Link::Kind::Bumper, a, b, 2 * scene.particles[a].radius}, false);
    }
  }
}

/// Adds the side of the grid that starts at `origin` and runs along two axes.
void addSide(const Grid& grid, const Cell& origin, int across, int down, Surface& skin) {
  const std::size_t width = static_cast<std::size_t>(grid.count[across]);
  Cell cell = origin;
  for (cell[down] = 0; cell[down] < grid.count[down]; ++cell[down]) {
    for (cell[across] = 0; cell[across] < grid.count[across]; ++cell[across]) {
      const std::size_t here = skin.actors.size();
      skin.actors.push_back(grid.at(cell));
      if (cell[across] == 0 || cell[down] == 0) continue;
      skin.triangles.push_back({here, here - width, here - width - 1});
      skin.triangles.push_back({here, here - width - 1, here - 1});
    }
  }
}

/// Adds the particles of one table, and their links and skin.
void readGrid(const TomlTable& table, GridKind kind, NameList& names, Scene& scene) {
  std::vector<std::string> keys{"name",   "corner",   "edges", "count", "mass",
                                "radius", "velocity", "pin",   "colour"};
  if (kind != GridKind::Balls) {
    keys.insert(keys.end(), {"kind", "firmness", "stiffness", "damping", "slack", "shear"});
  }
  if (kind == GridKind::Cloth) keys.emplace_back("catches_air");
  table.allowOnly(keys);

  const Grid grid = readCounts(table, kind, scene.particles.size());
  const Colour colour = readColour(table, paletteColour(scene.particles.size()));
  addParticles(table, grid, colour, names, scene);
  kind == GridKind::Balls ? linkAllByBumpers(grid, scene) : linkNeighbours(table, grid, scene);
  if (kind != GridKind::Cloth && kind != GridKind::Jelly) return;

  Surface& skin = scene.skins.emplace_back(Surface{{}, {}, colour, readName(table)});
  if (kind == GridKind::Cloth) addSide(grid, Cell::Zero(), 0, 1, skin);
  for (int axis = 0; axis < 3 && kind == GridKind::Jelly; ++axis) {
    Cell far = Cell::Zero();
    far[axis] = grid.count[axis] - 1;
    addSide(grid, Cell::Zero(), (axis + 1) % 3, (axis + 2) % 3, skin);
    addSide(grid, far, (axis + 2) % 3, (axis + 1) % 3, skin);
  }
  if (!table.flag("catches_air", kind == GridKind::Cloth)) return;
  for (const auto& [a, b, c] : skin.triangles) {
    scene.sails.push_back({skin.actors[a], skin.actors[b], skin.actors[c]});
  }
}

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
  const NamedFile file = table.file("file", mostGroundBytes);
  return parse(file.bytes, file.name);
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
