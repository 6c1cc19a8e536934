// Compiles one file of a solution, with whichever of g++ and clang takes it.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "grader/engine/compile/solution.hpp"
#include "grader/engine/compile/toolchain.hpp"
#include "grader/engine/worker/workshop.hpp"

namespace tumble {

/// What a compiler, a linker or another tool may use on one file.
Limits toolLimits(Confinement confinement);

struct Compilation {
  fs::path object;  ///< empty if it does not compile
  std::string error;
  std::vector<std::string> notes;  ///< on what was put right
};

/// Threads may share one. A fault of the machine, such as a full disk, is a std::runtime_error.
class Compiler {
 public:
  Compiler(const Assignment& assignment, Profile profile, Confinement confinement);

  Compilation compile(const Solution& solution, const std::string& file) const;

  const Toolchain& first() const { return first_; }
  /// The one that is tried on what the first refuses.
  const std::optional<Toolchain>& second() const { return second_; }

 private:
  struct Job;

  std::string keyOf(const Toolchain& toolchain) const;
  std::vector<std::string> preludeFlags(const Toolchain& toolchain, const Workshop& workshop) const;
  Finished run(const Toolchain& toolchain, const Job& job) const;
  Finished runLeavingOutAbsentHeaders(const Toolchain& toolchain, Job& job) const;
  std::string refusalOf(Job& job) const;

  const Assignment& assignment_;
  Profile profile_;
  Confinement confinement_;
  Toolchain first_;
  std::optional<Toolchain> second_;
  std::string baseHash_;  ///< of all that is compiled ahead of every file

  mutable std::mutex mutex_;
  mutable std::map<std::string, std::string> refusals_;  ///< by key
};

}  // namespace tumble
