#include <stdexcept>

#include "grader/authoring/exports/bake.hpp"

#ifdef TUMBLE_HAS_TINYGLTF
#include <tiny_gltf.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <numbers>

#include "base/input/input_error.hpp"
#include "grader/system/installation.hpp"

namespace tumble {
namespace {

using Floats = std::vector<float>;

template <class Vector>
void appendParts(Floats& numbers, const Vector& vector) {
  for (const double part : vector) numbers.push_back(static_cast<float>(part));
}

template <class Item>
int appendTo(std::vector<Item>& list, Item item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size()) - 1;
}

/// What `make` gave the first time that it was asked for `key`.
template <class Key, class Value, class Make>
Value once(std::map<Key, Value>& made, const Key& key, const Make& make) {
  const auto found = made.find(key);
  return found != made.end() ? found->second : made.emplace(key, make()).first->second;
}

/// Triangles are anticlockwise as seen from outside.
struct SolidMesh {
  Floats vertices, normals;
  std::vector<std::array<std::size_t, 3>> triangles;
};

/// Boxes and spheres are six grids of squares. A sphere's are blown up to it, at equal angles.
SolidMesh solidMesh(bool round, const Vec3& halfSizes) {
  const std::size_t cells = round ? 8 : 1;
  const auto along = [&](std::size_t line) {
    const double evenly = 2 * static_cast<double>(line) / static_cast<double>(cells) - 1;
    return round ? std::tan(evenly * std::numbers::pi / 4) : evenly;
  };
  SolidMesh mesh;
  for (int face = 0; face < 6; ++face) {
    const Vec3 out = (face < 3 ? 1 : -1) * Vec3::Unit(face % 3);
    const Vec3 u = Vec3::Unit((face + 1) % 3);
    const Vec3 v = out.cross(u);
    for (std::size_t row = 0; row <= cells; ++row) {
      for (std::size_t column = 0; column <= cells; ++column) {
        const std::size_t here = mesh.vertices.size() / 3;
        const Vec3 onCube = out + along(column) * u + along(row) * v;
        const Vec3 unit = round ? onCube.normalized() : onCube;
        appendParts(mesh.vertices, Vec3(unit.cwiseProduct(halfSizes)));
        appendParts(mesh.normals, round ? unit : out);
        if (row == 0 || column == 0) continue;
        mesh.triangles.push_back({here - cells - 2, here - cells - 1, here});
        mesh.triangles.push_back({here - cells - 2, here, here - 1});
      }
    }
  }
  return mesh;
}

/// Track i is node i. A moving surface is a skin with a joint at each vertex.
struct GltfBuilder {
  static constexpr int perVertex = TINYGLTF_TARGET_ARRAY_BUFFER;
  using Sized = std::pair<bool, std::array<double, 3>>;  ///< isBox and halfSizes

  const BakedScene& scene;
  tinygltf::Model model{};
  tinygltf::Animation animation{};
  std::map<Colour, int> materials{};
  std::map<bool, tinygltf::Primitive> shapes{};
  std::map<Sized, int> sizes{};
  std::map<std::pair<Sized, Colour>, int> meshes{};
  std::map<Floats, int> clocks{};
  std::map<std::pair<const Surface*, Colour>, int> models{};

  template <class Number>
  int addAccessor(const std::vector<Number>& numbers, int type, int target = 0) {
    std::vector<unsigned char>& bytes = model.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = bytes.size();
    view.byteLength = numbers.size() * sizeof(Number);
    view.target = target;
    const auto* first = reinterpret_cast<const unsigned char*>(numbers.data());
    bytes.insert(bytes.end(), first, first + view.byteLength);

    tinygltf::Accessor accessor;
    accessor.bufferView = appendTo(model.bufferViews, view);
    accessor.type = type;
    accessor.componentType = std::is_same_v<Number, float> ? TINYGLTF_COMPONENT_TYPE_FLOAT
                             : sizeof(Number) == 2         ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                                           : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    const int parts = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(type));
    accessor.count = numbers.size() / static_cast<std::size_t>(parts);
    return appendTo(model.accessors, accessor);
  }

  /// Positions and times must come with their least and greatest values.
  int addBounded(const Floats& numbers, std::size_t parts, int target = 0) {
    const int index =
        addAccessor(numbers, parts == 1 ? TINYGLTF_TYPE_SCALAR : TINYGLTF_TYPE_VEC3, target);
    std::vector<double>& least = model.accessors.back().minValues;
    std::vector<double>& most = model.accessors.back().maxValues;
    least.assign(parts, HUGE_VAL);
    most.assign(parts, -HUGE_VAL);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      least[i % parts] = std::min<double>(least[i % parts], numbers[i]);
      most[i % parts] = std::max<double>(most[i % parts], numbers[i]);
    }
    return index;
  }

  tinygltf::Primitive primitiveOf(const std::vector<std::array<std::size_t, 3>>& triangles) {
    std::vector<std::uint32_t> corners;
    for (const auto& triangle : triangles) {
      for (const std::size_t corner : triangle) corners.push_back(static_cast<unsigned>(corner));
    }
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.indices =
        addAccessor(corners, TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    return primitive;
  }

  tinygltf::Primitive primitiveOf(const Surface& surface) {
    Floats vertices;
    for (const auto& vertex : surface.vertices) appendParts(vertices, vertex);
    tinygltf::Primitive primitive = primitiveOf(surface.triangles);
    primitive.attributes["POSITION"] = addBounded(vertices, 3, perVertex);
    return primitive;
  }

  int addMesh(tinygltf::Primitive primitive, const Colour& colour) {
    primitive.material = once(materials, colour, [&] {
      const auto [red, green, blue] = linearLight(colour);
      tinygltf::Material material;
      material.pbrMetallicRoughness.baseColorFactor = {red, green, blue, 1};
      material.pbrMetallicRoughness.metallicFactor = 0;
      material.pbrMetallicRoughness.roughnessFactor = 0.6;
      material.doubleSided = true;
      return appendTo(model.materials, material);
    });
    tinygltf::Mesh mesh;
    mesh.primitives = {std::move(primitive)};
    return appendTo(model.meshes, mesh);
  }

  /// Bodies share whatever they have in common: a shape's triangles, a size's vertices, a mesh.
  int meshOf(const Track& track) {
    if (track.model) {
      return once(models, {track.model.get(), track.colour},
                  [&] { return addMesh(primitiveOf(*track.model), track.colour); });
    }
    const Sized sized{track.isBox, {track.halfSizes.x(), track.halfSizes.y(), track.halfSizes.z()}};
    return once(meshes, {sized, track.colour}, [&] {
      const SolidMesh solid = solidMesh(!track.isBox, track.halfSizes);
      tinygltf::Primitive primitive = once(shapes, track.isBox, [&] {
        tinygltf::Primitive shape = primitiveOf(solid.triangles);
        shape.attributes["NORMAL"] = addAccessor(solid.normals, TINYGLTF_TYPE_VEC3, perVertex);
        return shape;
      });
      primitive.attributes["POSITION"] =
          once(sizes, sized, [&] { return addBounded(solid.vertices, 3, perVertex); });
      return addMesh(primitive, track.colour);
    });
  }

  void animate(int node, const std::string& path, const Floats& times, const Floats& values) {
    tinygltf::AnimationSampler sampler;
    sampler.input = once(clocks, times, [&] { return addBounded(times, 1); });
    sampler.output =
        addAccessor(values, path == "rotation" ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
    sampler.interpolation = path == "scale" ? "STEP" : "LINEAR";
    tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
    channel.sampler = appendTo(animation.samplers, sampler);
    channel.target_node = node;
    channel.target_path = path;
  }

  static tinygltf::Node nodeAt(const std::string& name, const Keyframe& key) {
    tinygltf::Node node;
    node.name = name;
    node.translation.assign(key.position.begin(), key.position.end());
    node.rotation.assign(key.rotation.coeffs().begin(), key.rotation.coeffs().end());
    return node;
  }

  int addTrack(const Track& track) {
    tinygltf::Node node = nodeAt(track.name, track.keys.front());
    if (track.hasShape) node.mesh = meshOf(track);
    const int index = appendTo(model.nodes, node);

    Floats times, positions, rotations;
    for (const Keyframe& key : track.keys) {
      if (!times.empty() && static_cast<float>(key.time) <= times.back()) continue;
      times.push_back(static_cast<float>(key.time));
      appendParts(positions, key.position);
      appendParts(rotations, key.rotation.coeffs());
    }
    if (times.size() > 1) animate(index, "translation", times, positions);
    if (times.size() > 1) animate(index, "rotation", times, rotations);
    // glTF cannot hide a node, so one that has not entered yet has no size.
    if (times[0] > 0) animate(index, "scale", {0, times[0]}, {0, 0, 0, 1, 1, 1});
    return index;
  }

  int addCamera() {
    tinygltf::Camera lens;
    lens.type = "perspective";
    lens.perspective.aspectRatio = 16.0 / 9;
    lens.perspective.yfov = scene.fieldOfView * std::numbers::pi / 180;
    lens.perspective.znear = scene.viewingDistance / 100;
    lens.perspective.zfar = scene.viewingDistance * 100;
    tinygltf::Node node = nodeAt("Tumble camera", scene.camera);
    node.camera = appendTo(model.cameras, lens);
    return appendTo(model.nodes, node);
  }

  int addSurface(const Surface& surface) {
    tinygltf::Primitive primitive = primitiveOf(surface);
    tinygltf::Node node;
    node.name = surface.name;
    if (!surface.actors.empty()) node.skin = addSkin(surface, primitive);
    node.mesh = addMesh(primitive, surface.colour);
    return appendTo(model.nodes, node);
  }

  int addSkin(const Surface& surface, tinygltf::Primitive& primitive) {
    tinygltf::Skin skin;
    std::map<std::size_t, int> jointOfTrack;
    std::vector<std::uint16_t> joints;
    Floats weights, jointFromWorld;
    for (const std::size_t track : surface.actors) {
      const int joint = once(jointOfTrack, track, [&] {
        const Keyframe& first = scene.tracks[track].keys.front();
        const Eigen::Isometry3d placed = Eigen::Translation3d(first.position) * first.rotation;
        appendParts(jointFromWorld, placed.inverse().matrix().reshaped().eval());
        return appendTo(skin.joints, static_cast<int>(track));
      });
      if (joint > UINT16_MAX) {
        throw InputError("glTF allows a surface 65,536 moving vertices, and '{}' has more",
                         surface.name);
      }
      joints.insert(joints.end(), {static_cast<std::uint16_t>(joint), 0, 0, 0});
      weights.insert(weights.end(), {1, 0, 0, 0});
    }
    primitive.attributes["JOINTS_0"] = addAccessor(joints, TINYGLTF_TYPE_VEC4, perVertex);
    primitive.attributes["WEIGHTS_0"] = addAccessor(weights, TINYGLTF_TYPE_VEC4, perVertex);
    skin.inverseBindMatrices = addAccessor(jointFromWorld, TINYGLTF_TYPE_MAT4);
    return appendTo(model.skins, skin);
  }
};

}  // namespace

void writeGlb(const BakedScene& scene, std::ostream& out) {
  GltfBuilder builder{scene};
  tinygltf::Model& model = builder.model;
  model.asset.version = "2.0";
  model.asset.generator = "Tumble " + tumbleVersion();
  model.buffers.emplace_back();
  model.defaultScene = 0;
  model.scenes.emplace_back().name = builder.animation.name = scene.name;

  // The joints of a skin must have a common root, and its mesh should not be below that.
  tinygltf::Node root;
  root.name = "Tumble scene";
  for (const Track& track : scene.tracks) root.children.push_back(builder.addTrack(track));
  root.children.push_back(builder.addCamera());
  std::vector<int>& tops = model.scenes[0].nodes;
  tops.push_back(appendTo(model.nodes, root));
  for (const Surface& surface : scene.surfaces) tops.push_back(builder.addSurface(surface));
  if (!builder.animation.channels.empty()) model.animations.push_back(std::move(builder.animation));
  if (model.buffers[0].data.empty()) model.buffers.clear();
  tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, out, /*prettyPrint=*/false,
                                              /*writeBinary=*/true);
}

}  // namespace tumble
#else
void tumble::writeGlb(const BakedScene& /*scene*/, std::ostream& /*out*/) {
  throw std::runtime_error(
      "this tumble was built without tinygltf, so it cannot write .glb; .mel and .rib still work. "
      "Debian and Ubuntu have it as libtinygltf-dev, but conda-forge does not");
}
#endif
