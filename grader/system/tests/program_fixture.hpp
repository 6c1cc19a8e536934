// A fixture that runs the built `tumble` in a scratch folder, as a user would.
#pragma once

#include <gmock/gmock.h>

#include "grader/system/files.hpp"
#include "grader/system/process.hpp"

namespace tumble {

class ProgramTest : public ::testing::Test {
 protected:
  fs::path at(const fs::path& path) const { return scratch_.path() / path; }

  /// `settings` are "NAME=value", on top of this process's environment.
  Finished tumble(const std::vector<std::string>& arguments,
                  const std::vector<std::string>& settings = {}) const {
    Command command{{"/usr/bin/env"}, scratch_.path()};
    command.words.insert(command.words.end(), settings.begin(), settings.end());
    command.words.push_back(program);
    command.words.insert(command.words.end(), arguments.begin(), arguments.end());
    return run(command);
  }

  std::string program = TUMBLE_PROGRAM;

 private:
  ScratchFolder scratch_;
};

inline auto endsWith(int exitCode, const std::string& words) {
  return ::testing::AllOf(
      ::testing::Field("exitCode", &Finished::exitCode, exitCode),
      ::testing::Field("output", &Finished::output, ::testing::HasSubstr(words)));
}

inline void PrintTo(const Finished& finished, std::ostream* out) {
  *out << "exit code " << finished.exitCode << " after:\n" << finished.output;
}

}  // namespace tumble
