#include "base/geometry/level_file.hpp"

#include <algorithm>

#include "base/geometry/bsp_lumps.hpp"
#include "base/geometry/polygon.hpp"

namespace tumble {
namespace {

// Lengths are in the level's units, in which a player is 56 tall.
constexpr double farthestInLevel = 1 << 20;
constexpr double patchError = 0.25;
constexpr double mostPiecesOfCurve = 16;
/// In corners that are tested against a plane. A large level takes a tenth of it.
constexpr std::size_t mostLevelWork = 50'000'000;

/// The quadratic Bézier curve with these control points.
Vec3 onCurve(const Vec3& start, const Vec3& middle, const Vec3& end, double t) {
  return (1 - t) * (1 - t) * start + 2 * t * (1 - t) * middle + t * t * end;
}

/// A grid of control points. Each block of 3 × 3 is one surface, and shares its rim with the next.
struct CurvedPatch {
  std::size_t columns, rows;
  std::vector<Vec3> points;

  const Vec3& at(std::size_t i, std::size_t j) const { return points[j * columns + i]; }

  /// Cut into n pieces, a curve strays from them by |start − 2 middle + end| / 4n². The whole
  /// patch takes the same n in one direction, so that its blocks leave no cracks.
  std::size_t piecesAlong(std::size_t di, std::size_t dj) const {
    double bend = 0;
    for (std::size_t j = 0; j + 2 * dj < rows; j += 1 + dj) {
      for (std::size_t i = 0; i + 2 * di < columns; i += 1 + di) {
        bend =
            std::max(bend, (at(i, j) - 2 * at(i + di, j + dj) + at(i + 2 * di, j + 2 * dj)).norm());
      }
    }
    return static_cast<std::size_t>(
        std::clamp(std::ceil(std::sqrt(bend / 4 / patchError)), 2.0, mostPiecesOfCurve));
  }

  /// `u` and `v` count blocks.
  Vec3 surfaceAt(double u, double v) const {
    const std::size_t i = std::min(2 * static_cast<std::size_t>(u), columns - 3);
    const std::size_t j = std::min(2 * static_cast<std::size_t>(v), rows - 3);
    const auto inRow = [&](std::size_t row) {
      return onCurve(at(i, row), at(i + 1, row), at(i + 2, row), u - static_cast<double>(i) / 2);
    };
    return onCurve(inRow(j), inRow(j + 1), inRow(j + 2), v - static_cast<double>(j) / 2);
  }
};

class LevelReader {
 public:
  explicit LevelReader(bsp::File file) : file_(std::move(file)) {}

  Level read() {
    bsp::Group world{.low = {},
                     .high = {},
                     .firstFace = 0,
                     .faces = static_cast<bsp::Int>(file_.count<bsp::Face>()),
                     .firstBrush = 0,
                     .brushes = static_cast<bsp::Int>(file_.count<bsp::Brush>())};
    if (file_.count<bsp::Group>() > 0) world = file_.at<bsp::Group>(0);
    if (world.brushes < 0 || world.faces < 0)
      file_.fail("the world has a negative number of brushes or faces");
    for (std::int64_t i = 0; i < world.brushes; ++i) addBrush(world.firstBrush + i);
    for (std::int64_t i = 0; i < world.faces; ++i) addPatch(world.firstFace + i);

    Level level{std::move(mesh_), unseen_.size()};
    level.mesh.triangles.insert(level.mesh.triangles.end(), unseen_.begin(), unseen_.end());
    if (level.mesh.triangles.empty()) file_.fail("the level has no solid brush and no solid patch");
    return level;
  }

 private:
  static Vec3 withYUp(const bsp::Point& point) { return {point[0], point[2], -point[1]}; }

  bool isSolid(bsp::Int material) const {
    return (file_.at<bsp::Material>(material).contents & bsp::Material::solid) != 0;
  }

  void makeRoomFor(std::size_t triangles) const {
    if (mesh_.triangles.size() + unseen_.size() + triangles <= mostTriangles) return;
    file_.fail(fmt::format("the level has more than {} triangles", mostTriangles));
  }

  /// Moves the triangles from `first` on to the unseen ones, if that material has no picture.
  void sortOut(std::size_t first, bsp::Int material) {
    constexpr bsp::Int hidden = bsp::Material::sky | bsp::Material::undrawn;
    if ((file_.at<bsp::Material>(material).surface & hidden) == 0) return;
    const auto start = mesh_.triangles.begin() + static_cast<std::ptrdiff_t>(first);
    unseen_.insert(unseen_.end(), start, mesh_.triangles.end());
    mesh_.triangles.resize(first);
  }

  std::pair<Vec3, double> planeOf(const bsp::Side& side) const {
    const auto plane = file_.at<bsp::HalfSpace>(side.plane);
    const Vec3 normal = withYUp(plane.normal);
    if (!(std::abs(normal.norm() - 1) < 0.01 && std::abs(plane.distance) < farthestInLevel)) {
      file_.fail(fmt::format("plane {} is damaged: it needs a unit normal and a distance under {}",
                             side.plane, farthestInLevel));
    }
    return {normal.normalized(), plane.distance / normal.norm()};
  }

  /// Each side starts as a huge square on its plane, and the other sides cut it down.
  void addBrush(std::int64_t index) {
    const auto brush = file_.at<bsp::Brush>(index);
    if (!isSolid(brush.material)) return;
    if (brush.sides < 0) file_.fail(fmt::format("brush {} has {} sides", index, brush.sides));
    std::vector<std::pair<Vec3, double>> planes;
    for (std::int64_t i = 0; i < brush.sides; ++i) {
      spend(4);
      planes.push_back(planeOf(file_.at<bsp::Side>(brush.firstSide + i)));
    }
    std::vector<Vec3> face, spare;
    for (std::size_t side = 0; side < planes.size(); ++side) {
      const auto& [normal, distance] = planes[side];
      const Vec3 centre = distance * normal, u = 4 * farthestInLevel * normal.unitOrthogonal(),
                 v = normal.cross(u);
      face = {centre + u, centre + v, centre - u, centre - v};
      for (std::size_t other = 0; other < planes.size() && !face.empty(); ++other) {
        spend(face.size());
        // The hair keeps a face whose plane is there twice.
        if (other != side)
          cutPolygon(face, planes[other].first, planes[other].second + 1e-6, spare);
      }
      addSide(face, index,
              file_.at<bsp::Side>(brush.firstSide + static_cast<std::int64_t>(side)).material);
    }
  }

  void spend(std::size_t work) {
    if ((work_ += work) > mostLevelWork) file_.fail("the level's brushes have too many sides");
  }

  /// A side that only bevels an edge has no area, and is left out.
  void addSide(const std::vector<Vec3>& face, std::int64_t brush, bsp::Int material) {
    const std::size_t firstVertex = mesh_.vertices.size(), firstTriangle = mesh_.triangles.size();
    for (std::size_t i = 2; i < face.size(); ++i) {
      const Vec3 side = face[i - 1] - face[0], diagonal = face[i] - face[0];
      if (side.cross(diagonal).norm() < 0.001 * (1 + side.norm() + diagonal.norm())) continue;
      makeRoomFor(1);
      mesh_.triangles.push_back({firstVertex, firstVertex + i - 1, firstVertex + i});
    }
    if (mesh_.triangles.size() == firstTriangle) return;
    for (const Vec3& corner : face) {
      if (corner.norm() > farthestInLevel)
        file_.fail(fmt::format("brush {} is damaged: its sides do not close", brush));
      mesh_.vertices.push_back(corner);
    }
    sortOut(firstTriangle, material);
  }

  CurvedPatch controlPointsOf(const bsp::Face& face, std::int64_t index) const {
    const auto isOdd = [](bsp::Int size) { return size >= 3 && size < 1000 && size % 2 == 1; };
    if (!isOdd(face.columns) || !isOdd(face.rows) || face.columns * face.rows != face.vertices) {
      file_.fail(fmt::format("face {} is damaged: a patch cannot be {} by {} with {} vertices",
                             index, face.columns, face.rows, face.vertices));
    }
    CurvedPatch patch{
        static_cast<std::size_t>(face.columns), static_cast<std::size_t>(face.rows), {}};
    for (std::int64_t i = 0; i < face.vertices; ++i) {
      patch.points.push_back(withYUp(file_.at<bsp::Vertex>(face.firstVertex + i).position));
      if (patch.points.back().norm() < farthestInLevel) continue;
      file_.fail(fmt::format("vertex {} is damaged: it is not within {} of the origin",
                             face.firstVertex + i, farthestInLevel));
    }
    return patch;
  }

  void addPatch(std::int64_t index) {
    const auto face = file_.at<bsp::Face>(index);
    if (face.type != bsp::Face::patch || !isSolid(face.material)) return;
    const CurvedPatch patch = controlPointsOf(face, index);
    const std::size_t across = patch.piecesAlong(1, 0), down = patch.piecesAlong(0, 1);
    const std::size_t columns = patch.columns / 2 * across, rows = patch.rows / 2 * down;
    makeRoomFor(2 * columns * rows);
    const std::size_t first = mesh_.triangles.size();
    mesh_.addGrid(columns + 1, rows + 1, [&](std::size_t i, std::size_t j) {
      return patch.surfaceAt(static_cast<double>(i) / static_cast<double>(across),
                             static_cast<double>(j) / static_cast<double>(down));
    });
    sortOut(first, face.material);
  }

  bsp::File file_;
  TriangleMesh mesh_;
  std::vector<std::array<std::size_t, 3>> unseen_;
  std::size_t work_ = 0;
};

}  // namespace

Level parseBsp(const std::string& bytes, const std::string& name) {
  return LevelReader({bytes, name}).read();
}

}  // namespace tumble
