// Tells the folders of one solution from several copies of it. This only groups files: which
// definition of a hook counts is settled later, from what was compiled.
#pragma once

#include <optional>

#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// The copy to mark, with the others as its rivals. `tree` holds nothing of the kit, or of other
/// assignments. An archive counts as a folder.
std::optional<Solution> chooseAmongCopies(const FileTree& tree, const Assignment& assignment,
                                          bool preferWork);

}  // namespace tumble
