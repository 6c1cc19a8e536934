// The options and arguments that the instructor's commands share.
#pragma once

#include "grader/cli/command.hpp"

namespace tumble {

constexpr const char* publicSeedWarning =
    "With no --course, the checks use the public default seed, whose inputs students know. "
    "`tumble init DIR` makes a course with a secret one.";

Option inputsOption(std::vector<std::string>& inputs);
Option courseOption(std::string& folder);

/// Throws InputError if `out` is in one of the inputs: the next run would take it for submitted.
void requireOutside(const std::string& out, const std::vector<std::string>& inputs);

/// Throws InputError unless the folder is absent or empty, and can be written.
void requireNewFolder(const std::string& folder);

}  // namespace tumble
