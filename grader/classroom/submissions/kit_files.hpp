// Tells the files that came with a kit from those that the student wrote.
#pragma once

#include "grader/classroom/submissions/unpack.hpp"

namespace tumble {

/// Takes our own files out, so that a stray piece of base/ is not taken for a solution, and adds a
/// note on those that were changed. Returns the revision of the kit, if the hand-in tells it.
std::optional<std::size_t> removeKitFiles(Unpacked& unpacked, std::vector<std::string>& notes);

}  // namespace tumble
