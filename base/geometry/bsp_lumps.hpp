// The records of a Quake 3 BSP file that hold solid geometry, and checked access to them. The file
// starts with a directory of 17 lumps, each a list of one kind of record. Numbers are
// little-endian.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/input/input_error.hpp"

namespace tumble::bsp {

static_assert(std::endian::native == std::endian::little);

using Int = std::int32_t;
using Point = std::array<float, 3>;

struct Header {
  std::array<char, 4> magic{'I', 'B', 'S', 'P'};
  Int version = 46;
  struct Extent {
    Int offset, bytes;
  };
  std::array<Extent, 17> lumps{};
};

struct Material {
  static constexpr std::size_t lump = 1;
  static constexpr const char* noun = "texture";
  static constexpr Int solid = 0x1;                // of the contents
  static constexpr Int sky = 0x4, undrawn = 0x80;  // of the surface
  std::array<char, 64> name;
  Int surface, contents;
};

/// The solid side is where normal · p ≤ distance.
struct HalfSpace {
  static constexpr std::size_t lump = 2;
  static constexpr const char* noun = "plane";
  Point normal;
  float distance;
};

/// The first is the world. The others are doors, lifts and triggers.
struct Group {
  static constexpr std::size_t lump = 7;
  static constexpr const char* noun = "model";
  Point low, high;
  Int firstFace, faces, firstBrush, brushes;
};

/// A convex solid: what is behind all of its sides.
struct Brush {
  static constexpr std::size_t lump = 8;
  static constexpr const char* noun = "brush";
  Int firstSide, sides, material;
};

struct Side {
  static constexpr std::size_t lump = 9;
  static constexpr const char* noun = "brush side";
  Int plane, material;
};

struct Vertex {
  static constexpr std::size_t lump = 10;
  static constexpr const char* noun = "vertex";
  Point position;
  std::array<Int, 8> forDrawing;
};

/// A patch is a grid of control points. Any other face is only the picture of a brush or a prop.
struct Face {
  static constexpr std::size_t lump = 13;
  static constexpr const char* noun = "face";
  static constexpr Int patch = 2;
  Int material, effect, type, firstVertex, vertices;
  std::array<Int, 19> forDrawing;
  Int columns, rows;
};

class File {
 public:
  File(std::string_view bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {
    if (!bytes.starts_with("IBSP")) fail("this is not a Quake 3 level, which starts with 'IBSP'");
    if (bytes.size() < sizeof header_) fail("the file is cut off in its header");
    std::memcpy(&header_, bytes.data(), sizeof header_);
    if (header_.version != Header().version) {
      fail(fmt::format("this is a level of version {}; only Quake 3's, 46, is read",
                       header_.version));
    }
    for (std::size_t i = 0; i < header_.lumps.size(); ++i) {
      const std::int64_t offset = header_.lumps[i].offset, size = header_.lumps[i].bytes;
      if (offset < 0 || size < 0) fail(fmt::format("lump {} has a negative offset or length", i));
      if (size == 0 || offset + size <= std::ssize(bytes)) continue;
      fail(
          fmt::format("the file is cut off or damaged: lump {} ends at byte {}, and the file at {}",
                      i, offset + size, bytes.size()));
    }
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError("{}: {}", name_, cause);
  }

  template <class Record>
  std::int64_t count() const {
    const auto size = static_cast<std::size_t>(header_.lumps[Record::lump].bytes);
    if (size % sizeof(Record) != 0)
      fail(fmt::format("lump {} ends in the middle of a {}", Record::lump, Record::noun));
    return static_cast<std::int64_t>(size / sizeof(Record));
  }

  template <class Record>
  Record at(std::int64_t index) const {
    if (index < 0 || index >= count<Record>()) {
      fail(fmt::format("the level is damaged: it names {} {}, but has {}", Record::noun, index,
                       count<Record>()));
    }
    Record record;
    const char* lump = bytes_.data() + header_.lumps[Record::lump].offset;
    std::memcpy(&record, lump + static_cast<std::size_t>(index) * sizeof record, sizeof record);
    return record;
  }

 private:
  std::string_view bytes_;
  std::string name_;
  Header header_;
};

}  // namespace tumble::bsp
