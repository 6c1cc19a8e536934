// The templates that bones are drawn from.
#pragma once

#include <map>

#include "base/ik/scene/scene.hpp"
#include "base/input/toml_table.hpp"

namespace tumble::ik {

class Templates {
 public:
  /// The built-in ones, and the scene's own [[template]] tables.
  explicit Templates(const TomlTable& file);

  /// The outline that a bone's keys `template` and `width` ask for.
  Profile profileOf(const TomlTable& bone, double length) const;

 private:
  std::map<std::string, Profile> profiles_;
};

}  // namespace tumble::ik
