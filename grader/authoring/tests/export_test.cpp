// Exports are read back by other code than wrote them, and compared with `tumble simulate`.
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <map>
#include <numbers>
#include <sstream>

#include "base/physics/math.hpp"
#include "grader/system/tests/program_fixture.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

const std::string awkwardName = "1 é \"; system(`x`); \\ # $y";

// The box tumbles through every angle, 3.3 radians in a frame. The ball enters late, and bounces.
const std::string thrownScene =
    "dt = 0.004166666666666667\nduration = 1\n[[plane]]\n[[body]]\nname = '" + awkwardName + R"('
box = [0.1, 0.2, 0.3]
position = [0, 6, 0]
velocity = [1, 0, -2]
angular_velocity = [30, 90, 20]
[[body]]
name = "late"
sphere = 0.1
position = [2, 0.5, 0]
restitution = 0.8
start = 0.25
)";

struct Pose {
  Vec3 position = Vec3::Zero();
  Quat rotation = Quat::Identity();
};
using Poses = std::map<double, Pose>;
using Tokens = std::vector<std::string>;

/// Words, strings (which keep their opening quote) and single signs, as MEL and RIB both have them.
Tokens tokensOf(std::istream& in, char comment) {
  Tokens tokens;
  const auto isWordPart = [](int c) {
    return std::isalnum(c) != 0 || contains("$-+._", {std::string(1, static_cast<char>(c))});
  };
  for (char c = 0; in >> c;) {
    std::string token(1, c);
    if (c == comment) {
      std::getline(in, token);
      continue;
    }
    while (isWordPart(c) && isWordPart(in.peek())) token += static_cast<char>(in.get());
    for (char next = 0; c == '"' && in.get(next) && next != '"'; token += next) {
      if (next != '\\' || !in.get(next) || std::isdigit(next) == 0) continue;
      const std::string octal{next, static_cast<char>(in.get()), static_cast<char>(in.get())};
      next = static_cast<char>(std::stoi(octal, nullptr, 8));
    }
    tokens.push_back(token);
  }
  return tokens;
}

class Export : public ProgramTest {
 protected:
  Export() { writeFile(at("scene.toml"), thrownScene); }

  void run(const std::string& out, const std::string& scale) {
    ASSERT_THAT(tumble({"simulate", "scene.toml", "--solution", "reference", "--csv", "run.csv"}),
                endsWith(0, ""));
    ASSERT_THAT(
        tumble({"export", "scene.toml", "--solution", "reference", "--out", out, "--scale", scale}),
        endsWith(0, "wrote"));
    const Tokens rows = split(readFile(at("run.csv")), '\n');
    for (std::size_t row = 1; row < rows.size(); ++row) {
      const Tokens cells = split(rows[row], ',');
      const auto number = [&](std::size_t i) { return std::stod(cells.at(i)); };
      simulated_[cells.at(1)[0] == '"' ? awkwardName : cells[1]][number(0)] = {
          std::stod(scale) * Vec3(number(2), number(3), number(4)),
          Quat(number(5), number(6), number(7), number(8))};
    }
  }

  Pose simulated(const std::string& name, double time) const {
    const auto found = simulated_.at(name).lower_bound(time - 1e-6);
    EXPECT_NEAR(found->first, time, 1e-6) << name << " has a key that is at no step";
    return found->second;
  }

  /// Seven digits are what a float holds.
  void expectSimulated(const std::string& name, const Poses& poses) const {
    EXPECT_GE(poses.size(), 23U) << name;
    for (const auto& [time, pose] : poses) {
      const Pose right = simulated(name, time);
      EXPECT_LE((pose.position - right.position).norm(), 1e-6 * right.position.norm()) << time;
      EXPECT_LE(pose.rotation.angularDistance(right.rotation), 1e-5) << name << " at " << time;
    }
  }

  std::string validate(const std::string& file) const {
    const std::string script = R"(
      require(process.argv[1] + '/node_modules/gltf-validator')
        .validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[2])))
        .then((report) => console.log(JSON.stringify(report.issues.messages))))";
    return tumble::run({{"node", "-e", script, fs::path(TUMBLE_BINARY_FOLDER) / "npm", at(file)}})
        .output;
  }

  Tokens tokensIn(const std::string& file, char comment) const {
    std::istringstream in(readFile(at(file)));
    return tokensOf(in, comment);
  }

 private:
  std::map<std::string, Poses> simulated_;
};

Poses posesOf(const aiNodeAnim& channel, double ticksPerSecond) {
  Poses poses;
  for (unsigned i = 0; i < channel.mNumPositionKeys; ++i) {
    const aiVector3D& p = channel.mPositionKeys[i].mValue;
    const aiQuaternion& q = channel.mRotationKeys[i].mValue;
    poses[channel.mPositionKeys[i].mTime / ticksPerSecond] = {{p.x, p.y, p.z},
                                                              {q.w, q.x, q.y, q.z}};
  }
  return poses;
}

TEST_F(Export, GltfIsValidAndMatchesTheTrajectory) {
  run("out.glb", "2.5");
  EXPECT_EQ(validate("out.glb"), "[]\n");
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(at("out.glb"), 0);
  ASSERT_NE(scene, nullptr) << importer.GetErrorString();
  ASSERT_EQ(scene->mNumAnimations, 1U);
  const aiAnimation& animation = *scene->mAnimations[0];
  ASSERT_EQ(animation.mNumChannels, 2U);
  for (unsigned i = 0; i < 2; ++i) {
    const aiNodeAnim& channel = *animation.mChannels[i];
    const Poses poses = posesOf(channel, animation.mTicksPerSecond);
    expectSimulated(channel.mNodeName.C_Str(), poses);
    EXPECT_NEAR(poses.rbegin()->first, 1, 1e-6);
    EXPECT_EQ(channel.mScalingKeys[0].mValue.x, channel.mNodeName == aiString("late") ? 0 : 1);
    for (auto key = std::next(poses.begin()); key != poses.end(); ++key) {
      EXPECT_LT(key->second.rotation.angularDistance(std::prev(key)->second.rotation), 1.5);
    }
  }
  const aiMesh& box = *scene->mMeshes[scene->mRootNode->FindNode(awkwardName.c_str())->mMeshes[0]];
  EXPECT_FLOAT_EQ(std::abs(box.mVertices[0].z), 2.5F * 0.3F);
}

TEST_F(Export, AClothIsASkinWhoseVerticesFollowTheParticles) {
  writeFile(at("scene.toml"), R"(assignment = "particles"
    duration = 1
    sphere = [{ centre = [0.5, 0, 0.5], radius = 0.3 }]
    cloth = [{ name = "c", corner = [0, 1, 0], edges = [[1, 0, 0], [0, 0, 1]], count = [3, 4] }])");
  run("out.glb", "2");
  EXPECT_EQ(validate("out.glb"), "[]\n");
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(at("out.glb"), 0);
  ASSERT_NE(scene, nullptr) << importer.GetErrorString();
  EXPECT_NE(scene->mRootNode->FindNode("obstacle 1"), nullptr);
  const aiAnimation& animation = *scene->mAnimations[0];
  const aiMesh& cloth = *scene->mMeshes[scene->mRootNode->FindNode("c")->mMeshes[0]];
  ASSERT_EQ(cloth.mNumBones, 12U);
  ASSERT_EQ(animation.mNumChannels, 12U);
  for (unsigned i = 0; i < 12; ++i) {
    const aiBone& bone = *cloth.mBones[i];
    EXPECT_LT((bone.mOffsetMatrix * cloth.mVertices[bone.mWeights[0].mVertexId]).Length(), 1e-6);
    const aiNodeAnim& channel = *animation.mChannels[i];
    expectSimulated(channel.mNodeName.C_Str(), posesOf(channel, animation.mTicksPerSecond));
  }
}

TEST_F(Export, MelHasOnlyItsOwnCommandsAndMatchesTheTrajectory) {
  run("out.mel", "100");
  std::map<std::string, std::map<double, std::map<std::string, double>>> keys;
  std::string name;
  Tokens words;
  for (const std::string& token : tokensIn("out.mel", '/')) {
    words.push_back(token);
    EXPECT_NE(token, "system");
    if (token != ";") continue;
    EXPECT_THAT(words[0], testing::MatchesRegex("string|currentUnit|playbackOptions|[$]tumble.*|"
                                                "(add|set|connect)Attr|sets|setKeyframe|select"));
    if (words.size() == 10 && words[4] == "\".tumbleName") name = words[8].substr(1);
    if (words[0] == "setKeyframe") keys[name][std::stod(words[2])][words[4]] = std::stod(words[6]);
    words.clear();
  }
  EXPECT_TRUE(words.empty());
  EXPECT_EQ(keys["late"].extract(0).mapped().at("\"visibility"), 0);
  ASSERT_EQ(keys.size(), 2U);
  for (auto& [body, curve] : keys) {
    Poses poses;
    for (auto& [time, values] : curve) {
      for (int axis = 0; axis < 3; ++axis) {
        const double angle = values[std::string("\"rotate") + "XYZ"[axis]] * std::numbers::pi / 180;
        poses[time].position[axis] = values.at(std::string("\"translate") + "XYZ"[axis]);
        poses[time].rotation = Eigen::AngleAxisd(angle, Vec3::Unit(axis)) * poses[time].rotation;
      }
    }
    expectSimulated(body, poses);
  }
}

TEST_F(Export, RibHasBalancedBlocksAndMatchesTheTrajectoryAsTheShutterOpensAndCloses) {
  run("out.rib", "3.28");
  const Tokens tokens = tokensIn("out.rib", '#');
  std::map<std::string, Poses> poses;
  std::string name;
  Tokens open;
  std::vector<double> times;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string& token = tokens[i];
    if (token.ends_with("Begin")) open.push_back(token.substr(0, token.size() - 5));
    if (token.ends_with("End")) {
      ASSERT_EQ(token, open.back() + "End");
      open.pop_back();
    }
    if (token == "\"name") name = tokens[i + 2].substr(1);
    if (token == "MotionBegin") times = {std::stod(tokens[i + 3]), std::stod(tokens[i + 2])};
    if (token != "ConcatTransform" || open.back() != "Motion") continue;
    Eigen::Matrix4d matrix;
    for (std::size_t k = 0; k < 16; ++k) matrix.data()[k] = std::stod(tokens[i + 2 + k]);
    poses[name][times.back()] = {matrix.col(3).head<3>(), Quat(matrix.topLeftCorner<3, 3>())};
    times.pop_back();
  }
  EXPECT_TRUE(open.empty());
  EXPECT_EQ(std::ranges::count(tokens, "FrameBegin"), 31);
  EXPECT_EQ(poses[awkwardName].size(), 60U);
  EXPECT_GE(poses["late"].begin()->first, 0.25);
  for (const auto& [body, each] : poses) expectSimulated(body, each);
}

TEST_F(Export, ASceneInWhichNothingMovesIsValidToo) {
  writeFile(at("scene.toml"),
            "duration = 0.1\nbody = [{ name = 'post', sphere = 1, fixed = true }]");
  run("out.glb", "1");
  EXPECT_EQ(validate("out.glb"), "[]\n");
}

TEST_F(Export, BadOptionsAreNamedAndWriteNothing) {
  EXPECT_THAT(tumble({"export", "scene.toml", "--out", "a.fbx"}),
              endsWith(2, ".glb, .mel or .rib"));
  EXPECT_THAT(tumble({"export", "scene.toml", "--out", "a.glb", "--scale", "0"}),
              endsWith(2, "--scale takes a number"));
  EXPECT_THAT(tumble({"export", "scene.toml", "--out", "a.glb", "--blur", "1"}),
              endsWith(2, ".rib files only"));
  EXPECT_FALSE(exists(at("a.fbx")) || exists(at("a.glb")));
}

TEST_F(Export, ObstaclesGoIntoEveryFormat) {
  writeFile(at("hills.csv"), "0,0.1\n0.1,0");
  writeFile(at("ground.toml"),
            "duration = 0.1\n[[terrain]]\nfile = 'hills.csv'\nrepeat = true\n[[body]]\nname = "
            "'b'\nsphere = 0.1\nposition = [50, 1, 0]");
  for (const std::string ending : {".glb", ".mel", ".rib"}) {
    ASSERT_THAT(
        tumble({"export", "ground.toml", "--solution", "reference", "--out", "ground" + ending}),
        endsWith(0, "wrote"));
    EXPECT_THAT(readFile(at("ground" + ending)), testing::HasSubstr("terrain 1"));
  }
  EXPECT_EQ(validate("ground.glb"), "[]\n");
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(at("ground.glb").string(), 0);
  ASSERT_NE(scene, nullptr);
  const aiMesh& ground = *scene->mMeshes[scene->mRootNode->FindNode("terrain 1")->mMeshes[0]];
  const auto isUnderTheBall = [](const aiVector3D& at) { return at.x == 50 && at.z == 0; };
  EXPECT_TRUE(
      std::any_of(ground.mVertices, ground.mVertices + ground.mNumVertices, isUnderTheBall));
}

}  // namespace
}  // namespace tumble
