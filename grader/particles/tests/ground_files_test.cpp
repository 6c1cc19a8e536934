// Meshes and height fields, as they are saved and as they get damaged.
#include "base/particles/scene/ground_files.hpp"

#include "grader/engine/tests/scene_fixture.hpp"

namespace tumble::particles {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Damage = std::pair<std::string, std::string>;

TEST_F(CourseScene, ADamagedMeshIsRefusedWithItsFileAndLine) {
  const std::string corners = "v 0 0 0\nv 1 0 0\n\nv 0 0 1\n";
  for (const auto& [text, error] :
       std::vector<Damage>{{corners + "f 1 2 4\n", "5: there is no vertex 4"},
                           {corners + "f 0 1 2\n", "5: there is no vertex 0"},
                           {corners + "f 1 2 -4\n", "5: there is no vertex -4"},
                           {corners + "f 1 2 2.5\n", "5: there is no vertex 2.5"},
                           {corners + "f 1 2", "5: a face needs from 3"},
                           {corners, "4: the file ends, and has no face"},
                           {"", "1: the file ends, and has no face"},
                           {"# cut\r\nv 1 2\r\n", "2: a vertex needs three numbers"},
                           {"v 1 2 3,5\n", "1: '3,5' is not a number"},
                           {"v 1 nan 3\n", "1: 'nan' is not a number from"},
                           {"solid \x1b[2J\n", "1: 'solid' starts no line"},
                           {std::string("\xFF\xFEv\0", 4), "1: a vertex needs three numbers"}}) {
    write("ground.obj", text);
    EXPECT_THAT(errorOf("particles", "[[mesh]]\nfile = 'ground.obj'"),
                HasSubstr("ground.obj:" + error));
  }
  EXPECT_THAT(errorOf("particles", "[[mesh]]\nfile = 'absent.obj'"),
              ::testing::ContainsRegex("scene.toml:3: .*absent.obj: No such file"));
}

TEST_F(CourseScene, ADamagedHeightFieldIsRefusedWithItsFileAndLine) {
  for (const auto& [text, error] :
       std::vector<Damage>{{"1,2,3\n\n4,5\n", "3: this row has 2 heights, but the first has 3"},
                           {"1,2,3\r4,,6\r", "2: column 2 is empty"},
                           {"x,z\n1,2\n3,4\n", "1: 'x' is not a number"},
                           {"1,2\n3,1e999\n", "2: '1e999' is not a number from"},
                           {"#N/A,1\n1,2\n3,4\n", "1: '#N/A' is not a number"},
                           {"\"0,5\",\"1,5\"\n1,2\n", "1: '0,5' is not a number"},
                           {"1\n2\n", "1: a row needs at least two"},
                           {"1,2\n", "1: the file ends before its second row"}}) {
    write("hills.csv", text);
    EXPECT_THAT(errorOf("particles", "[[terrain]]\nfile = 'hills.csv'"),
                HasSubstr("hills.csv:" + error));
  }
}

TEST(GroundFiles, HeightsAreReadHoweverTheyWereSaved) {
  for (const char* text :
       {"0.5,-1\n2,3e1", "0.5,−1\n2,30", "\xEF\xBB\xBF# m\r\n0.5, -1,\r\n,,\r\n2, 30,\r\n",
        "0,5;-1\n2;30\n", "\"0.5,-1\"\n\"2,30\"", "0,5\t-1\n2\t30\n", " 0.5  -1\n +2  30 \n",
        "\"0.5\",\"-1\"\n\"2\",\"30\"\n"}) {
    const Terrain terrain = parseHeights(text, "hills.csv");
    EXPECT_THAT(terrain.heights, ElementsAre(0.5, -1, 2, 30)) << text;
    EXPECT_EQ(terrain.columns, 2);
  }
}

TEST(GroundFiles, AConcaveFaceKeepsItsAreaFromWhicheverCornerItStarts) {
  const std::string corners =
      "o L\nv 0 0 0\nv 2 0 0\nv 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nvn 0 1 0\nf";
  for (int start = 0; start < 6; ++start) {
    std::string text = corners;
    for (int k = 0; k < 6; ++k) text += " " + std::to_string((start + k) % 6 - 6) + "//1";
    const Mesh mesh = parseMesh(text, "L.obj");
    double area = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
      const std::vector<Vec3>& v = mesh.vertices;
      area += (v[b] - v[a]).cross(v[c] - v[a]).norm() / 2;
    }
    EXPECT_DOUBLE_EQ(area, 3) << text;
  }
}

}  // namespace
}  // namespace tumble::particles
