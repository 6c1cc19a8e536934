#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "grader/authoring/exports/bake.hpp"

namespace tumble {
namespace {

constexpr double degreesInRadian = 180 / std::numbers::pi;

/// MEL has no escape for the other control characters, so they become spaces.
std::string melString(const std::string& text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') literal += '\\';
    literal += c == '\n' ? "\\n" : std::string(1, c >= 0 && c < ' ' ? ' ' : c);
  }
  return literal + '"';
}

/// A node's name has only letters, digits and underscores, and starts with no digit.
std::string nodeName(std::string name) {
  for (char& c : name) c = std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : '_';
  return (name.empty() || std::isdigit(name[0]) != 0 ? "\"_" : "\"") + name + '"';
}

/// Maya turns about x, then y, then z: R = Rz Ry Rx. Of all the angles that give R, these are the
/// nearest to `before`, so that the curves have no jumps. In degrees.
Vec3 eulerAngles(const Quat& rotation, const Vec3& before) {
  const Mat3 r = rotation.toRotationMatrix();
  // With y at a quarter turn only the sum or difference of x and z counts, so z stays as it was.
  const bool locked = std::hypot(r(0, 0), r(1, 0)) < 1e-9;
  const double z = locked ? before.z() / degreesInRadian : std::atan2(r(1, 0), r(0, 0));
  const Mat3 rest = Eigen::AngleAxisd(-z, Vec3::UnitZ()) * r;
  const Vec3 one = degreesInRadian * Vec3(std::atan2(-rest(1, 2), rest(1, 1)),
                                          std::atan2(-rest(2, 0), rest(0, 0)), z);
  const auto unwound = [&](const Vec3& angles) -> Vec3 {
    return angles + 360 * ((before - angles) / 360).array().round().matrix();
  };
  const Vec3 first = unwound(one);
  const Vec3 second = unwound({one.x() + 180, 180 - one.y(), one.z() + 180});
  return (first - before).norm() <= (second - before).norm() ? first : second;
}

/// Maya renames a node whose name is taken, so every command goes by the variable $tumbleNode.
struct MelScript {
  std::ostream& out;
  std::map<Colour, std::size_t> paints{};

  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    out << fmt::format(format, std::forward<Arguments>(arguments)...) << '\n';
  }

  void setTriple(const char* attribute, const Vec3& value) {
    line("setAttr ($tumbleNode + \".{}\") {:.9g} {:.9g} {:.9g};", attribute, value.x(), value.y(),
         value.z());
  }

  void setKey(double time, const std::string& attribute, double value, const char* tangent) {
    line(
        "setKeyframe -time {:.9f}sec -attribute \"{}\" -value {:.9g} -itt \"linear\" -ott \"{}\" "
        "$tumbleNode;",
        time, attribute, value, tangent);
  }

  void make(const std::string& command, const std::string& name) {
    line("\n$tumbleMade = `{} -name {}`;\n$tumbleNode = $tumbleMade[0];", command, nodeName(name));
  }

  /// The name as it was written stays in an attribute.
  void label(const std::string& name) {
    line("addAttr -longName \"tumbleName\" -dataType \"string\" $tumbleNode;");
    line("setAttr ($tumbleNode + \".tumbleName\") -type \"string\" {};", melString(name));
  }

  void paint(const Colour& colour) {
    const bool isNew = paints.emplace(colour, paints.size()).second;
    const std::string set = fmt::format("$tumblePaints[{}]", paints.at(colour));
    if (isNew) {
      line("$tumbleShape = `shadingNode -asShader lambert`;");
      line("setAttr ($tumbleShape + \".color\") -type \"double3\" {:.4g};",
           fmt::join(linearLight(colour), " "));
      line("{} = `sets -renderable true -noSurfaceShader true -empty`;", set);
      line("connectAttr ($tumbleShape + \".outColor\") ({} + \".surfaceShader\");", set);
    }
    line("sets -edit -forceElement {} $tumbleNode;", set);
  }

  void writeTrack(const Track& track, std::size_t index) {
    const Vec3 sizes = 2 * track.halfSizes;
    const std::string solid =
        track.isBox ? fmt::format("polyCube -width {:.9g} -height {:.9g} -depth {:.9g}", sizes.x(),
                                  sizes.y(), sizes.z())
                    : fmt::format("polySphere -radius {:.9g}", track.halfSizes.x());
    track.model ? makeMesh(*track.model, track.name)
                : make(track.hasShape ? solid : "spaceLocator", track.name);
    line("$tumbleTracks[{}] = $tumbleNode;", index);
    label(track.name);
    if (track.hasShape) paint(track.colour);
    if (!track.hasShape) line("setAttr ($tumbleNode + \".visibility\") 0;");
    writeKeys(track.keys);
  }

  void writeKeys(const std::vector<Keyframe>& keys) {
    const Keyframe& first = keys.front();
    Vec3 angles = eulerAngles(first.rotation, Vec3::Zero());
    setTriple("translate", first.position);
    setTriple("rotate", angles);
    if (first.time > 0) {
      setKey(0, "visibility", 0, "step");
      setKey(first.time, "visibility", 1, "step");
    }
    if (keys.size() == 1) return;
    const bool turns = std::ranges::any_of(keys, [&](const Keyframe& key) {
      return key.rotation.coeffs() != first.rotation.coeffs();
    });
    for (const Keyframe& key : keys) {
      angles = eulerAngles(key.rotation, angles);
      for (int axis = 0; axis < 3; ++axis) {
        const std::string letter(1, "XYZ"[axis]);
        setKey(key.time, "translate" + letter, key.position[axis], "linear");
        if (turns) setKey(key.time, "rotate" + letter, angles[axis], "linear");
      }
    }
  }

  /// A moving surface has every vertex at the origin, and shifted by its track's position.
  void makeMesh(const Surface& surface, const std::string& name) {
    line("\n$tumbleNode = `createNode transform -name {}`;", nodeName(name));
    line("$tumbleShape = `createNode mesh -parent $tumbleNode`;");
    for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
      const auto vertex = surface.actors.empty() ? surface.vertices[i] : std::array<float, 3>{};
      line("setAttr ($tumbleShape + \".vrts[{}]\") {};", i, fmt::join(vertex, " "));
    }
    writeFaces(surface);
  }

  void writeSurface(const Surface& surface) {
    makeMesh(surface, surface.name);
    label(surface.name);
    for (std::size_t i = 0; i < surface.actors.size(); ++i) {
      line("connectAttr ($tumbleTracks[{}] + \".translate\") ($tumbleShape + \".pnts[{}]\");",
           surface.actors[i], i);
    }
    paint(surface.colour);
  }

  /// A face lists its edges. Edge e, taken backwards, is written -(e + 1).
  void writeFaces(const Surface& surface) {
    std::map<std::pair<std::size_t, std::size_t>, long> edges;
    std::string faces;
    for (const auto& triangle : surface.triangles) {
      faces += "\n  \"f\" 3";
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t from = triangle[corner];
        const std::size_t to = triangle[(corner + 1) % 3];
        const auto [edge, isNew] = edges.emplace(std::minmax(from, to), std::ssize(edges));
        if (isNew) {
          line("setAttr ($tumbleShape + \".edge[{}]\") {} {} 1;", edge->second, edge->first.first,
               edge->first.second);
        }
        faces += fmt::format(" {}", from < to ? edge->second : -edge->second - 1);
      }
    }
    line("setAttr ($tumbleShape + \".face[0:{}]\") -type \"polyFaces\"{};",
         surface.triangles.size() - 1, faces);
  }

  void writeCamera(const BakedScene& scene) {
    // The film is 0.945 inches, or 24 mm, high.
    const double focalLength = 0.945 * 25.4 / 2 / std::tan(scene.fieldOfView / 2 / degreesInRadian);
    make(fmt::format("camera -filmFit \"vertical\" -verticalFilmAperture 0.945 -focalLength {:.6g} "
                     "-nearClipPlane {:.6g} -farClipPlane {:.6g}",
                     focalLength, scene.viewingDistance / 100, scene.viewingDistance * 100),
         "tumbleCamera");
    writeKeys({scene.camera});
  }
};

}  // namespace

void writeMel(const BakedScene& scene, std::ostream& out) {
  MelScript script{out};
  out << "// Keyframes from Tumble. In Maya, choose Source Script in the Script Editor.\n"
         "string $tumbleNode, $tumbleShape, $tumbleMade[], $tumbleTracks[], $tumblePaints[];\n"
         "currentUnit -angle \"deg\";\n";
  const std::map<int, const char*> rates{{15, "game"}, {24, "film"}, {25, "pal"},  {30, "ntsc"},
                                         {48, "show"}, {50, "palf"}, {60, "ntscf"}};
  if (rates.contains(scene.framesPerSecond)) {
    script.line("currentUnit -time \"{}\";", rates.at(scene.framesPerSecond));
  }
  script.line("playbackOptions -minTime 0sec -maxTime {:.9f}sec;", scene.duration);
  for (std::size_t i = 0; i < scene.tracks.size(); ++i) script.writeTrack(scene.tracks[i], i);
  for (const Surface& surface : scene.surfaces) script.writeSurface(surface);
  script.writeCamera(scene);
  out << "select -clear;\n";
}

}  // namespace tumble
