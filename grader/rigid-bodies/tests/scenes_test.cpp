// Trajectories of the reference, against closed forms and against what each video has to show.
#include <map>

#include "base/physics/math.hpp"
#include "grader/engine/tests/specimens.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

struct Row {
  double time;
  Vec3 position;
  Quat rotation;
  Vec3 velocity;
  Vec3 spin;
};

using Trajectory = std::map<std::string, std::vector<Row>>;

class Scenes : public ProgramTest {
 protected:
  Trajectory trajectoryOf(const std::string& scene, int every,
                          const Solution& solution = referenceWith()) const;
};

Trajectory Scenes::trajectoryOf(const std::string& scene, int every,
                                const Solution& solution) const {
  fs::remove_all(at("work"));
  put("work", solution.files);
  const fs::path csv = at("run.csv");
  const bool isText = contains(scene, "\n");
  if (isText) writeFile(at("scene.toml"), scene);
  const Finished done = tumble({"simulate", isText ? "scene.toml" : scene, "--solution", "work",
                                "--csv", csv, "--every", std::to_string(every)});
  EXPECT_EQ(done.exitCode, 0) << done.output;
  const std::vector<std::string> lines = split(readFile(csv), '\n');
  EXPECT_EQ(lines.at(0), "time,body,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz");
  Trajectory bodies;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::vector<std::string> cells = split(lines[i], ',');
    const auto n = [&](std::size_t column) {
      return std::strtod(cells.at(column).c_str(), nullptr);
    };
    bodies[cells[1]].push_back({n(0),
                                {n(2), n(3), n(4)},
                                {n(5), n(6), n(7), n(8)},
                                {n(9), n(10), n(11)},
                                {n(12), n(13), n(14)}});
  }
  return bodies;
}

/// The rows of the body that starts highest.
const std::vector<Row>& topOf(const Trajectory& bodies) {
  return std::max_element(bodies.begin(), bodies.end(),
                          [](const auto& a, const auto& b) {
                            return a.second[0].position.y() < b.second[0].position.y();
                          })
      ->second;
}

TEST_F(Scenes, ABouncingBallFallsOffTheCliffOrStopsBouncing) {
  const std::map<std::string, double> radii{{"small", 0.15}, {"medium", 0.22}, {"large", 0.3}};
  for (const auto& [size, radius] : radii) {
    int fallen = 0;
    int settled = 0;
    for (const auto& [name, rows] : trajectoryOf("bouncing-" + size, 1)) {
      if (!name.starts_with("ball")) continue;
      const auto isDown = [radius = radius](const Row& row) {
        return std::abs(row.velocity.y()) < 1e-9 && std::abs(row.position.y() - radius) < 0.005;
      };
      const bool fell = rows.back().position.y() < 0;
      fallen += fell ? 1 : 0;
      settled += std::all_of(rows.end() - 30, rows.end(), isDown) ? 1 : 0;
      if (fell) {
        EXPECT_GT(rows.back().position.z(), 1) << name << " went through the floor or a wall";
      }
    }
    EXPECT_GE(settled, 1) << size;
    EXPECT_EQ(fallen + settled, 11) << size;
  }
}

TEST_F(Scenes, FreeFallIsSymplecticEulersSumFromEachBodysStart) {
  const Trajectory bodies = trajectoryOf(R"(dt = 0.1
    duration = 1
    collisions = false
    plane = [{}]
    body = [{name = "early", sphere = 1, mass = 4, force = [2, 0, 0]}, {name = "late", box = [1, 1, 1], start = 0.3},
            {name = "post", sphere = 1, fixed = true}])",
                                         1);
  ASSERT_EQ(bodies.size(), 3U);
  ASSERT_EQ(bodies.at("early").size(), 11U);
  ASSERT_EQ(bodies.at("late").size(), 8U);
  // After n steps, x = a·dt²·n(n + 1)/2.
  EXPECT_TRUE(bodies.at("early").back().position.isApprox(0.55 * Vec3(0.5, -9.81, 0)));
  EXPECT_TRUE(bodies.at("late").back().position.isApprox(0.28 * Vec3(0, -9.81, 0)));
  EXPECT_EQ(bodies.at("post").back().position, Vec3::Zero());
}

TEST_F(Scenes, AnOffCentreBlowGivesTheClosedFormSpin) {
  const Trajectory bodies = trajectoryOf(R"(gravity = [0, 0, 0]
    duration = 1
    body = [{name = "box", box = [0.2, 0.4, 0.05]}]
    impulse = [{body = "box", time = 0.5, impulse = [0, 0, -1], point = [0.2, 0, 0]}])",
                                         30);
  const std::vector<Row>& rows = bodies.at("box");
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[1].spin, Vec3::Zero());
  EXPECT_TRUE(rows[2].spin.isApprox(Vec3(0, 0.2 * 3 / (0.04 + 0.0025), 0)));
  EXPECT_TRUE(rows[2].velocity.isApprox(Vec3(0, 0, -1)));
}

TEST_F(Scenes, JoinedBodiesPassThroughEachOtherAndUnusedHooksAreNotCalled) {
  const std::string pair = R"(gravity = [0, 0, 0]
    duration = 0.1
    body = [{name = "a", sphere = 1, angular_velocity = [0, 0, -1], velocity = [1, 0, 0]},
            {name = "b", sphere = 1, position = [1.5, 0, 0]}]
    joint = [{a = "a", b = "b", anchor_a = [0, -1, 0], anchor_b = [-1.5, -1, 0]}]
    )";
  EXPECT_LT(trajectoryOf(pair, 1).at("b")[1].velocity.x(), 0.01);
  EXPECT_GT(trajectoryOf(pair + "uses = [\"spheres\"]", 1).at("b")[1].velocity.x(), 0.49);
}

TEST_F(Scenes, TheRacketFlipsAboutItsMiddleAxisOnly) {
  for (int axis = 0; axis < 3; ++axis) {
    const Trajectory bodies =
        trajectoryOf(std::string("racket-") + "xyz"[axis], 20, referenceFor({"base"}));
    const std::vector<Row>& rows = bodies.at("racket");
    double least = 1;
    for (const Row& row : rows) {
      least = std::min(least,
                       (row.rotation * Vec3::Unit(axis)).dot(rows[0].rotation * Vec3::Unit(axis)));
    }
    EXPECT_GT(axis == 0 ? -least : least, 0.95) << axis;
  }
}

TEST_F(Scenes, BilliardBallsEndUpRollingOnTheTableWithSpheresAlone) {
  int rolling = 0;
  for (const auto& [name, rows] :
       trajectoryOf("billiards", 100, referenceFor({"base", "spheres"}))) {
    const Row& end = rows.back();
    const double radius = rows[0].position.y();
    if (end.velocity.norm() < 0.05) continue;
    EXPECT_NEAR(end.position.y(), radius, 0.1 * radius) << name;
    const Vec3 slip = end.velocity + end.spin.cross(Vec3(0, -radius, 0));
    if (slip.norm() < 0.1 * end.velocity.norm()) ++rolling;
  }
  EXPECT_GE(rolling, 8);
}

TEST_F(Scenes, ThePinsFallWithoutStacking) {
  int fallen = 0;
  for (const auto& [name, rows] :
       trajectoryOf("bowling", 100, referenceFor({"base", "spheres", "boxes"}))) {
    EXPECT_GT(rows.back().position.y(), 0) << name;
    if (name != "ball" && (rows.back().rotation * Vec3::UnitY()).y() < 0.7) ++fallen;
  }
  EXPECT_GE(fallen, 7);
}

TEST_F(Scenes, BothStacksStandAndThenFall) {
  for (const Trajectory& bodies :
       {trajectoryOf("stack", 10),
        trajectoryOf("sphere-tube", 10, referenceFor({"base", "spheres", "stacking"}))}) {
    const std::vector<Row>& top = topOf(bodies);
    for (const Row& row : top) {
      if (row.time > 2.5) break;
      ASSERT_LT((row.position - top[0].position).norm(), 0.02) << row.time;
    }
    EXPECT_LT(top.back().position.y(), top[0].position.y() / 2);
  }
}

TEST_F(Scenes, TheHarmonicOverhangStandsAndTheConstantOneFalls) {
  const std::vector<Row> harmonic = topOf(trajectoryOf("overhang-harmonic", 10));
  const std::vector<Row> constant = topOf(trajectoryOf("overhang-constant", 10));
  EXPECT_TRUE(harmonic[0].position.isApprox(constant[0].position, 1e-3));
  EXPECT_LT((harmonic.back().position - harmonic[0].position).norm(), 0.03);
  EXPECT_LT(constant.back().position.y(), constant[0].position.y() / 2);
}

}  // namespace
}  // namespace tumble
