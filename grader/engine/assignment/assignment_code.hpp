// The compiled parts of an assignment. Tumble's own are built with it. One from $TUMBLE_PATH is
// built in the cache when it is first needed, and again whenever its source has changed.
#pragma once

#include <filesystem>
#include <string>

namespace tumble {

struct AssignmentCode {
  std::filesystem::path service;    ///< what its solutions are linked with
  std::filesystem::path checks;     ///< the library of its checks and its scene reader
  std::filesystem::path fallbacks;  ///< the source of what runs in place of absent hooks
};

/// Afterwards its checks and its scene reader are registered. Throws InputError if it does not
/// compile.
AssignmentCode loadAssignmentCode(const std::string& name);

}  // namespace tumble
