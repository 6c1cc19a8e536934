#pragma once

#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// The files of Tumble that contents.toml lets into a kit, and the stubs. Links are not followed.
/// Throws InputError if a stub has been filled in.
FileTree allowedFiles(const Assignment& assignment);

}  // namespace tumble
