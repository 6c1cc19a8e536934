#include "base/geometry/level_file.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>

#include <map>
#include <random>

#include "base/tests/level_writer.hpp"

namespace tumble {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string refusalOf(const std::function<void()>& read) try {
  read();
  return "it was read";
} catch (const InputError& error) {
  return error.what();
}

std::string refusalOfBsp(const std::string& bytes) {
  return refusalOf([&] { parseBsp(bytes, "my.bsp"); });
}

double areaOfMesh(const TriangleMesh& mesh) {
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    area +=
        (mesh.vertices[b] - mesh.vertices[a]).cross(mesh.vertices[c] - mesh.vertices[a]).norm() / 2;
  }
  return area;
}

std::string zipOf(const std::map<std::string, std::string>& files) {
  std::string bytes(1 << 20, '\0');
  std::size_t used = 0;
  archive* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_open_memory(zip, bytes.data(), bytes.size(), &used);
  for (const auto& [path, content] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, path.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(zip, entry);
    archive_write_data(zip, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  return bytes.substr(0, used);
}

LevelWriter oneBlock() {
  LevelWriter level;
  level.addBlock({1, 2, 3}, {11, 22, 33});
  return level;
}

TEST(LevelFile, ABrushBecomesItsSurfaceWithYUp) {
  const TriangleMesh mesh = parseBsp(oneBlock().bytes(), "my.bsp").mesh;
  EXPECT_EQ(mesh.triangles.size(), 12U);
  EXPECT_NEAR(areaOfMesh(mesh), 2 * (200 + 300 + 600), 1e-3);
  EXPECT_TRUE(mesh.bounds().isApprox({Vec3(1, 3, -22), Vec3(11, 33, -2)}, 1e-6));
}

TEST(LevelFile, ASlantedSideCutsAndABevelAddsNothing) {
  LevelWriter level;
  level.addBlock({0, 0, 0}, {40, 10, 30});
  level.cutLastBlock({3, 0, 4}, {40, 0, 0});
  EXPECT_NEAR(areaOfMesh(parseBsp(level.bytes(), "my.bsp").mesh), 40 * 30 + 10 * (30 + 40 + 50),
              1e-2);
}

TEST(LevelFile, WaterAndDoorsAreNotSolidAndTheSkyIsSolidButUnseen) {
  LevelWriter level = oneBlock();
  level.addBlock({50, 0, 0}, {60, 10, 10}, LevelWriter::Water);
  level.addBlock({70, 0, 0}, {80, 10, 10}, LevelWriter::Sky);
  level.addBlock({90, 0, 0}, {99, 10, 10});
  level.doors = 1;
  const Level read = parseBsp(level.bytes(), "my.bsp");
  EXPECT_EQ(read.mesh.triangles.size(), 24U);
  EXPECT_EQ(read.unseen, 12U);
  EXPECT_GT(read.mesh.vertices[read.mesh.triangles.back()[0]].x(), 69);
  EXPECT_NEAR(read.mesh.bounds().max().x(), 80, 1e-3);
}

// These control points make the parabola z = x² / 100.
TEST(LevelFile, APatchFollowsItsCurveToAQuarterOfAUnit) {
  LevelWriter level;
  std::vector<Vec3> points;
  for (const double y : {0, 20, 40})
    points.insert(points.end(),
                  {{-100, y, 100}, {-50, y, 0}, {0, y, 0}, {50, y, 0}, {100, y, 100}});
  level.addPatch(5, points);
  const TriangleMesh mesh = parseBsp(level.bytes(), "my.bsp").mesh;
  ASSERT_GT(mesh.triangles.size(), 8U);
  for (const auto& [a, b, c] : mesh.triangles) {
    EXPECT_NEAR(mesh.vertices[a].y(), std::pow(mesh.vertices[a].x(), 2) / 100, 1e-9);
    const Vec3 middle = (mesh.vertices[a] + mesh.vertices[b] + mesh.vertices[c]) / 3;
    EXPECT_NEAR(middle.y(), middle.x() * middle.x() / 100, 0.25);
  }
}

TEST(LevelFile, EachKindOfDamageIsNamed) {
  const auto with = [](const std::function<void(LevelWriter&)>& spoil) {
    LevelWriter level = galleryHall();
    spoil(level);
    return refusalOfBsp(level.bytes());
  };
  EXPECT_THAT(refusalOfBsp("PK"), HasSubstr("not a Quake 3 level"));
  EXPECT_THAT(refusalOfBsp(oneBlock().bytes().replace(4, 1, "&")), HasSubstr("version 38"));
  EXPECT_THAT(refusalOfBsp(LevelWriter().bytes()), HasSubstr("no solid brush"));
  EXPECT_THAT(with([](auto& l) { l.sides[0].plane = 9999; }), HasSubstr("names plane 9999"));
  EXPECT_THAT(with([](auto& l) { l.brushes[0].firstSide = INT32_MAX; }),
              HasSubstr("names brush side"));
  EXPECT_THAT(with([](auto& l) { l.brushes[0].sides = 5; }), HasSubstr("brush 0 is damaged"));
  EXPECT_THAT(with([](auto& l) { l.brushes[1].sides = -1; }), HasSubstr("brush 1 has -1 sides"));
  EXPECT_THAT(with([](auto& l) { l.planes[2].distance = NAN; }), HasSubstr("plane 2 is damaged"));
  EXPECT_THAT(with([](auto& l) { l.faces[0].columns = 65537; }), HasSubstr("face 0 is damaged"));
  EXPECT_THAT(with([](auto& l) { l.vertices[4].position[1] = INFINITY; }),
              HasSubstr("vertex 4 is damaged"));
  EXPECT_THAT(with([](auto& l) { l.faces.resize(20000, l.faces[0]); }),
              HasSubstr("more than 600000 triangles"));
}

TEST(LevelFile, AFileThatIsCutOffAnywhereSaysSo) {
  const std::string whole = galleryHall().bytes();
  for (std::size_t size = 4; size < whole.size(); size += 13) {
    EXPECT_THAT(refusalOfBsp(whole.substr(0, size)),
                AllOf(StartsWith("my.bsp: "), HasSubstr("cut off")));
  }
}

TEST(LevelFile, AnySpoiltByteGivesAnErrorOrASoundMesh) {
  const std::string whole = galleryHall().bytes();
  std::mt19937 draw(1);
  int refused = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string bytes = whole;
    for (int spoilt = 0; spoilt < 2; ++spoilt)
      bytes[draw() % bytes.size()] = static_cast<char>(draw());
    const std::string refusal =
        refusalOf([&] { EXPECT_TRUE(std::isfinite(areaOfMesh(parseBsp(bytes, "my.bsp").mesh))); });
    refused += refusal.starts_with("my.bsp: ") ? 1 : 0;
  }
  EXPECT_GT(refused, 100);
}

TEST(LevelFile, AnArchiveGivesTheMapThatIsAskedForOrListsThem) {
  const std::string one = zipOf({{"maps/Block.BSP", oneBlock().bytes()}, {"readme.txt", "x"}});
  const std::string two =
      zipOf({{"maps/block.bsp", oneBlock().bytes()}, {"maps/hall.bsp", "IBSP"}});
  EXPECT_EQ(parsePk3(one, "my.pk3", "").mesh.triangles.size(), 12U);
  EXPECT_EQ(parsePk3(two, "my.pk3", "maps/BLOCK.bsp").mesh.triangles.size(), 12U);
  EXPECT_THAT(refusalOf([&] { parsePk3(two, "my.pk3", ""); }),
              HasSubstr("'map' to one of this archive's: block, hall"));
  EXPECT_THAT(refusalOf([&] { parsePk3(two, "my.pk3", "hall"); }),
              StartsWith("my.pk3, map hall: the file is cut off"));
  EXPECT_THAT(refusalOf([&] { parsePk3(one.substr(0, 150), "my.pk3", ""); }),
              StartsWith("my.pk3: the archive is cut off"));
  EXPECT_THAT(refusalOf([&] {
                parsePk3(zipOf({{"a.txt", "x"}}), "my.pk3", "");
              }),
              HasSubstr("no .bsp file"));
}

}  // namespace
}  // namespace tumble
