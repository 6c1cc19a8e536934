// The functions that a scene's script can call.
#pragma once

#include "base/rigid-bodies/scene/scene.hpp"
#include "base/script/script.hpp"

namespace tumble::rigid {
inline namespace framework {

/// All that they can change.
struct ScriptStage {
  World& world;
  std::vector<Load> loads{};  ///< for the coming step
  Wish wish{};
  Direction direction{};

  std::map<std::string, BodyId> ids{};  ///< of the first `named` bodies, scenery apart
  BodyId named = 1;
};

ScriptFunctions scriptFunctions(ScriptStage& stage);

ScriptValue scriptValueOf(double number);
ScriptValue scriptValueOf(const std::string& text);
ScriptValue scriptValueOf(const Vec3& vector);

}  // namespace framework
}  // namespace tumble::rigid
