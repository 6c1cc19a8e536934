#include "grader/assignment/playback.hpp"

#include <fmt/core.h>

#include <map>

#include "grader/assignment/assignment.hpp"
#include "grader/system/text.hpp"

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
  if (sceneReaders().contains(name)) return name;
  std::vector<std::string> names;
  for (const auto& entry : sceneReaders()) names.push_back(entry.first);
  file.fail("assignment",
            fmt::format("unknown assignment '{}'; the choices are: {}", name, join(names, ", ")));
}

std::unique_ptr<Playback> openScene(const TomlTable& file) {
  return sceneReaders().at(assignmentOfScene(file))(file);
}

}  // namespace tumble
