// Writes small Quake 3 levels. They have only the lumps that Tumble reads, so no game can play
// them.
#pragma once

#include <vector>

#include "base/geometry/bsp_lumps.hpp"
#include "base/physics/math.hpp"

namespace tumble {

/// Coordinates are the file's own, with z up.
struct LevelWriter {
  enum MaterialNumber { Stone, Water, Sky };

  std::vector<bsp::Material> materials{{{"stone"}, 0, bsp::Material::solid},
                                       {{"water"}, 0, 32},
                                       {{"sky"}, bsp::Material::sky, bsp::Material::solid}};
  std::vector<bsp::HalfSpace> planes;
  std::vector<bsp::Brush> brushes;
  std::vector<bsp::Side> sides;
  std::vector<bsp::Vertex> vertices;
  std::vector<bsp::Face> faces;
  bsp::Int doors = 0;  ///< so many brushes, the last, are not the world's

  void addBlock(const Vec3& low, const Vec3& high, bsp::Int material = Stone) {
    brushes.push_back({countOf(sides), 0, material});
    for (int axis = 0; axis < 3; ++axis) {
      cutLastBlock(-Vec3::Unit(axis), low);
      cutLastBlock(Vec3::Unit(axis), high);
    }
  }

  /// Takes off what is in front of a plane.
  void cutLastBlock(const Vec3& outward, const Vec3& point) {
    sides.push_back({countOf(planes), brushes.back().material});
    planes.push_back(
        {pointOf(outward.normalized()), static_cast<float>(outward.normalized().dot(point))});
    ++brushes.back().sides;
  }

  /// Six walls around that space.
  void addRoom(const Vec3& low, const Vec3& high) {
    for (int axis = 0; axis < 3; ++axis) {
      for (const bool isHigh : {false, true}) {
        Vec3 from = low.array() - 16, to = high.array() + 16;
        (isHigh ? from : to)[axis] = (isHigh ? high : low)[axis];
        addBlock(from, to);
      }
    }
  }

  void addPatch(bsp::Int columns, const std::vector<Vec3>& points, bsp::Int material = Stone) {
    faces.push_back({material,
                     -1,
                     bsp::Face::patch,
                     countOf(vertices),
                     countOf(points),
                     {},
                     columns,
                     countOf(points) / columns});
    for (const Vec3& point : points) vertices.push_back({pointOf(point), {}});
  }

  std::string bytes() const {
    bsp::Header header;
    std::string file(sizeof header, '\0');
    const auto append = [&]<class Record>(const std::vector<Record>& records) {
      const std::size_t size = records.size() * sizeof(Record);
      header.lumps[Record::lump] = {countOf(file), static_cast<bsp::Int>(size)};
      if (size > 0) file.append(reinterpret_cast<const char*>(records.data()), size);
    };
    append(materials);
    append(planes);
    append(std::vector<bsp::Group>{{{}, {}, 0, countOf(faces), 0, countOf(brushes) - doors}});
    append(brushes);
    append(sides);
    append(vertices);
    append(faces);
    std::memcpy(file.data(), &header, sizeof header);
    return file;
  }

  template <class List>
  static bsp::Int countOf(const List& list) {
    return static_cast<bsp::Int>(list.size());
  }

  static bsp::Point pointOf(const Vec3& point) {
    const Eigen::Vector3f rounded = point.cast<float>();
    return {rounded.x(), rounded.y(), rounded.z()};
  }
};

/// The gallery's level: a landing, stairs and a ramp down from it, pillars, and a curved far wall.
inline LevelWriter galleryHall() {
  LevelWriter hall;
  hall.addRoom({-200, -140, 0}, {200, 140, 190});
  hall.addBlock({-200, -140, 0}, {-140, 140, 60});
  for (const double stair : {0, 1, 2, 3})
    hall.addBlock({-140 + 22 * stair, 0, 0}, {-118 + 22 * stair, 140, 48 - 12 * stair});
  hall.addBlock({-140, -140, 0}, {-10, 0, 60});
  hall.cutLastBlock({60, 0, 130}, {-10, 0, 0});
  for (const double x : {-30, 70}) {
    hall.addBlock({x - 14, 106, 0}, {x + 14, 134, 190});
    for (const Vec3& corner : {Vec3(1, 1, 0), Vec3(1, -1, 0), Vec3(-1, 1, 0), Vec3(-1, -1, 0)})
      hall.cutLastBlock(corner, Vec3(x, 120, 0) + 10 * corner);
  }
  std::vector<Vec3> curve;
  for (const double y : {-140, 0, 140})
    curve.insert(curve.end(), {{90, y, 0}, {200, y, 0}, {200, y, 110}});
  hall.addPatch(3, curve);
  return hall;
}

}  // namespace tumble
