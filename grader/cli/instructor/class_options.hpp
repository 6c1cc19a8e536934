// The options and arguments that the instructor's commands share.
#pragma once

#include "grader/cli/command.hpp"

namespace tumble {

Option inputsOption(std::vector<std::string>& inputs);
Option courseOption(std::string& folder);

/// Throws InputError if `out` is in one of the inputs: the next run would take it for submitted.
void requireOutside(const std::string& out, const std::vector<std::string>& inputs);

}  // namespace tumble
