// Keeps a kit's program in step with the kit's files.
#pragma once

#include "grader/system/files.hpp"

namespace tumble {

/// Builds the kit again if an update has changed its program. Returns whether it did. Throws
/// std::runtime_error if that fails.
bool rebuildIfDue(const fs::path& kit);

/// Finishes any update of this program's own kit that was cut off. If the program is then out of
/// date, it is built and started again with the same `words`.
void catchUpWithKit(char** words);

}  // namespace tumble
