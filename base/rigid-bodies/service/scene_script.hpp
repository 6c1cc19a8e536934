// Decides when a scene's script is called. docs/scenes.md describes what a script sees.
//
// A script that adds something stands still while the grader reads its wish, and then goes on. So
// it can use a body on the line after the one that adds it.
#pragma once

#include <deque>

#include "base/rigid-bodies/service/script_functions.hpp"

namespace tumble::rigid {
inline namespace framework {

/// A fault of the script is thrown as SceneStopped.
class SceneScript {
 public:
  /// None of the script runs yet.
  SceneScript(const std::string& name, const std::string& text, World& world);

  /// Makes the calls that are due, as far as the next wish. The second goes on after one.
  Wish proceed();
  Wish resume();

  /// Makes the calls that come before this step. Gives false while they wait on a wish.
  bool prepareStep(double time, double dt);

  /// Takes the step with the script's forces, and listens for contacts.
  void during(const std::function<void()>& step);

  void press(const std::string& key);
  const Direction& direction() const { return stage_.direction; }

 private:
  void heed(Script::State state);
  void noteContact(const Contact& contact);

  ScriptStage stage_;
  std::unique_ptr<Script> script_;
  std::deque<std::pair<std::string, ScriptValues>> due_{{"", {}}};
  bool isPrepared_ = false;
  double dt_ = 0;
  std::map<std::pair<BodyId, BodyId>, double> lastTouched_;
};

}  // namespace framework
}  // namespace tumble::rigid
