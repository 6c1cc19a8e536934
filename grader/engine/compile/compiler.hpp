// Compiles one file of a solution, with whichever of g++ and clang takes it.
#pragma once

#include <mutex>

#include "grader/engine/compile/solution.hpp"
#include "grader/engine/compile/symbols.hpp"
#include "grader/engine/compile/toolchain.hpp"

namespace tumble {

/// Threads may share one. A fault of the machine, such as a full disk, is a std::runtime_error.
class Compiler {
 public:
  Compiler(Assignment subject, Profile chosen, Confinement guard);

  CompiledFile compile(const Solution& solution, const std::string& file) const;

  /// The one that is tried on what the first refuses.
  const std::optional<Toolchain>& second() const { return second_; }

  const Assignment assignment;
  const Profile profile;
  const Confinement confinement;
  const Toolchain first = Toolchain::find(profile);
  const std::string baseHash;  ///< of all that is compiled ahead of every file

 private:
  std::optional<Toolchain> second_ = first.other(profile);
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> refusals_;  ///< by key
};

}  // namespace tumble
