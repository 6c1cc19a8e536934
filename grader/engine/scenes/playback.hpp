// A scene of any assignment, run by a solution: the source of videos, windows and trajectories.
#pragma once

#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <vector>

#include "base/input/toml_table.hpp"
#include "base/picture/animation.hpp"
#include "grader/engine/worker/connection.hpp"

namespace tumble {

class Playback : public Animation {
 public:
  /// Which extras each picture gets. They cost time, so they are off unless asked for.
  struct Extras {
    bool drawing = false;
    bool contacts = false;
  };

  /// Starts the scene at time 0. The connection must last as long as the playback is used.
  virtual void start(Connection& connection, Extras extras) = 0;

  /// Why the run has stopped, or nothing.
  virtual const std::string& failure() const = 0;

  /// The tasks whose stubs the run has met.
  virtual std::vector<std::string> skippedTasks() const = 0;

  /// The trajectory as CSV: its header line, and the rows of the present moment.
  virtual std::string csvHeader() const = 0;
  virtual std::string csvRows() const = 0;
};

using SceneReader = std::function<std::unique_ptr<Playback>(const TomlTable& file)>;

/// Each assignment calls this once, as the program starts.
bool registerSceneReader(const std::string& assignment, SceneReader reader) noexcept;

/// The assignment that a scene is for, and the scene itself. Both throw InputError.
std::string assignmentOfScene(const TomlTable& file);
std::unique_ptr<Playback> openScene(const TomlTable& file);

}  // namespace tumble
