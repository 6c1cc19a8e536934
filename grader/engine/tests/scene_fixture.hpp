// Runs scenes with the reference solutions, in this process.
#pragma once

#include <gmock/gmock.h>

#include "base/input/input_error.hpp"
#include "grader/engine/compile/builder.hpp"
#include "grader/engine/scenes/playback.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/system/files.hpp"

namespace tumble {

class CourseScene : public ::testing::Test {
 protected:
  void write(const std::string& name, const std::string& text) const {
    writeFile(scratch_.path() / name, text);
  }

  TomlTable fileOf(const std::string& assignment, const std::string& text) const {
    write("scene.toml", "assignment = '" + assignment + "'\n" + text);
    return TomlTable::readFile(scratch_.path() / "scene.toml");
  }

  /// The message that the scene is refused with. Its own text starts on line 2.
  std::string errorOf(const std::string& assignment, const std::string& text) const {
    try {
      openScene(fileOf(assignment, text));
      return "no error";
    } catch (const InputError& error) {
      return error.what();
    }
  }

  Playback& start(const TomlTable& file) {
    const Assignment assignment = Assignment::load(assignmentOfScene(file));
    Progress quiet(false);
    const Solution reference = readSolution(assignment.referenceFolder(), assignment);
    connection_ = std::make_unique<LocalConnection>(
        Builder(assignment, Profile::Check).build(reference, 1, quiet).library);
    playback_ = openScene(file);
    playback_->start(*connection_, {});
    return *playback_;
  }

  std::vector<Actor> actorsAt(double time) {
    playback_->advanceTo(time);
    EXPECT_EQ(playback_->failure(), "");
    return playback_->actors();
  }

 private:
  ScratchFolder scratch_;
  std::unique_ptr<LocalConnection> connection_;
  std::unique_ptr<Playback> playback_;
};

}  // namespace tumble
