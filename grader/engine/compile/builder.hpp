// Builds a solution into a library that a worker can load. Only what has changed is compiled.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "grader/engine/compile/compiler.hpp"
#include "grader/engine/compile/linker.hpp"
#include "grader/engine/compile/lost_hooks.hpp"
#include "grader/engine/worker/hang_watch.hpp"
#include "grader/system/progress.hpp"

namespace tumble {

struct Build : Definitions {
  std::filesystem::path library;
  std::vector<CompileError> errors;  ///< of the files that were left out, as if they were stubs
  std::shared_ptr<HangWatch> hangs = std::make_shared<HangWatch>();
  std::vector<CompileError> misdeclared;

  /// Every place where a hook is written but cannot be called.
  std::vector<CompileError> losses() const;
};

/// Another way to build the same files.
struct BuildVariant {
  std::string favourite{};            ///< a file whose definitions beat all others
  std::vector<CompileError> unfit{};  ///< files to leave out, as if they did not compile
};

/// Threads may share one. A fault of the machine, such as a full disk, is a std::runtime_error.
class Builder {
 public:
  Builder(Assignment assignment, Profile profile, Confinement confinement = Confinement::Off);

  Build build(const Solution& solution, int jobs, Progress& progress,
              const BuildVariant& variant = {}) const;

  /// The library of `build`, but with the reference's version of the hooks in `files`. It stands in
  /// only where there is work, if only in a file that does not compile: never for a stub, or for an
  /// empty function. Where it needs one of those, it calls its own.
  std::filesystem::path withStandIns(const Build& build,
                                     const std::vector<std::string>& files) const;

  const Toolchain& toolchain() const { return compiler_.first(); }
  const Compiler& compiler() const { return compiler_; }
  Profile profile() const { return profile_; }
  Confinement confinement() const { return confinement_; }

 private:
  std::vector<CompiledFile> compileAll(const Solution& solution, int jobs, Progress& progress,
                                       Build& build) const;
  void addHelpersOf(const std::vector<CompileError>& broken, Solution solution,
                    std::vector<CompiledFile>& units) const;
  void yieldToBrokenFiles(Build& build, const std::string& favourite) const;
  bool hasWork(const Build& build, const std::string& hook) const;
  const Build& reference() const;

  Assignment assignment_;
  Profile profile_;
  Confinement confinement_;
  Compiler compiler_;
  Linker linker_;

  mutable std::mutex mutex_;
  mutable std::optional<Build> reference_;
};

}  // namespace tumble
