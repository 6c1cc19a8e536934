#include "grader/engine/scenes/playback.hpp"

#include <map>

#include "grader/engine/assignment/assignment.hpp"

namespace tumble {
namespace {

std::map<std::string, SceneReader>& sceneReaders() {
  static std::map<std::string, SceneReader> readers;
  return readers;
}

}  // namespace

bool registerSceneReader(const std::string& assignment, SceneReader reader) noexcept {
  return sceneReaders().emplace(assignment, std::move(reader)).second;
}

std::string assignmentOfScene(const TomlTable& file) {
  std::string name = file.text("assignment", defaultAssignment);
  if (std::ranges::count(Assignment::names(), name) > 0) loadAssignmentCode(name);
  if (!sceneReaders().contains(name)) file.fail("assignment", Assignment::unknown(name));
  return name;
}

std::unique_ptr<Playback> openScene(const TomlTable& file) {
  return sceneReaders().at(assignmentOfScene(file))(file);
}

}  // namespace tumble
