// Small changes to a hook's inputs or outputs, each of which undoes one kind of mistake.
#pragma once

#include "grader/engine/findings/laboratory.hpp"

namespace tumble {

struct Repair {
  std::string words;  ///< the finding, should the check pass with it
  Patch patch;
};

/// Those that suit the names and kinds in `call`, the simplest first. Only inputs that `matters`
/// accepts are changed.
std::vector<Repair> repairsFor(const Call& call,
                               const std::function<bool(const std::string&)>& matters);

}  // namespace tumble
