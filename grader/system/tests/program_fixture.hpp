// The one fixture that runs the built `tumble` in a scratch folder, as a user would.
#pragma once

#include <gmock/gmock.h>

#include "grader/system/files.hpp"
#include "grader/system/process.hpp"

namespace tumble {

using Words = std::vector<std::string>;
using ::testing::HasSubstr;
using ::testing::Not;

class ProgramTest : public ::testing::Test {
 protected:
  fs::path at(const fs::path& path) const { return scratch_.path() / path; }

  void put(const fs::path& folder, const std::map<std::string, std::string>& files) const {
    for (const auto& [path, content] : files) writeFile(at(folder) / path, content);
  }

  /// `settings` are "NAME=value", on top of this process's environment.
  Command commandFor(const Words& arguments, const Words& settings = {}) const {
    Command command{{program}, at("")};
    command.words.insert(command.words.end(), arguments.begin(), arguments.end());
    if (settings.empty()) return command;
    command.words.insert(command.words.begin(), settings.begin(), settings.end());
    command.words.insert(command.words.begin(), "/usr/bin/env");
    return command;
  }

  Finished tumble(const Words& arguments, const Words& settings = {}) const {
    return run(commandFor(arguments, settings));
  }

  /// Any other program, in the same folder.
  Finished shell(const Words& words) const { return run({words, at("")}); }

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
