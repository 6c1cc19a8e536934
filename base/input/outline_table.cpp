#include "base/input/outline_table.hpp"

#include <numbers>

#include "base/input/nearest_word.hpp"

namespace tumble {

void allowSceneKeys(const TomlTable& file, std::vector<std::string> own) {
  own.insert(own.end(), {"assignment", "caption", "dt", "duration", "speed", "shutter", "camera"});
  file.allowOnly(own);
  file.text("assignment");
}

void readOutline(const TomlTable& file, SceneOutline& scene) {
  scene.caption = file.text("caption", "");
  scene.staging = readStaging(file, scene.bounds());
}

double readFraction(const TomlTable& table, const std::string& key, double fallback) {
  const double value = table.number(key, fallback);
  table.require(value >= 0 && value <= 1, key, "'{}' must be from 0 to 1, not {}", key, value);
  return value;
}

Vec3 readDirection(const TomlTable& table, const std::string& key, const Vec3& fallback) {
  const Vec3 direction = readVector(table, key, fallback);
  table.require(!direction.isZero(0), key, "'{}' must not be zero", key);
  return direction.stableNormalized();
}

double readAngle(const TomlTable& table, const std::string& key, std::optional<double> fallback) {
  return table.number(key, fallback) / 180 * std::numbers::pi;
}

std::string readName(const TomlTable& table) {
  std::string name = table.text("name");
  if (name.empty()) table.fail("name", "'name' must not be empty");
  return name;
}

Colour paletteColour(std::size_t turn) {
  constexpr std::array<Colour, 6> colours{{{0.90F, 0.36F, 0.22F},
                                           {0.20F, 0.52F, 0.85F},
                                           {0.96F, 0.74F, 0.20F},
                                           {0.28F, 0.68F, 0.42F},
                                           {0.60F, 0.42F, 0.80F},
                                           {0.22F, 0.72F, 0.76F}}};
  return colours[turn % colours.size()];
}

std::size_t NameList::add(const TomlTable& table, const std::string& name) {
  const auto [entry, isNew] = numbers_.emplace(name, numbers_.size());
  table.require(isNew, "name", "the name '{}' is already taken", name);
  return entry->second;
}

std::size_t NameList::find(const TomlTable& table, const std::string& key,
                           const std::string& name) const {
  if (const auto found = numbers_.find(name); found != numbers_.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(numbers_.size());
  for (const auto& entry : numbers_) names.push_back(entry.first);
  table.require(!names.empty(), key, "nothing above is named '{}'", name);
  table.fail(key, fmt::format("nothing is named '{}'; the nearest name is '{}'", name,
                              nearestWord(name, names)));
}

}  // namespace tumble
