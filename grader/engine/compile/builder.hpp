// Builds a solution into a library that a worker can load. Only what has changed is compiled.
#pragma once

#include <memory>

#include "grader/engine/compile/linker.hpp"
#include "grader/engine/worker/hang_watch.hpp"
#include "grader/system/progress.hpp"

namespace tumble {

/// A file with hooks that a student has written, but that cannot be called: slips, and not stubs.
struct CompileError {
  std::string file;
  std::string message;
  /// The stubs whose hooks it holds, by their own names.
  std::set<std::string> taskFiles{};
  /// By name, the hooks that its text shows, and whether each is more than a stub there.
  std::map<std::string, bool> isWritten{};
};

struct Build : Definitions {
  fs::path library;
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
  fs::path withStandIns(const Build& build, const std::vector<std::string>& files) const;

  const Toolchain& toolchain() const { return compiler_.first; }
  const Compiler& compiler() const { return compiler_; }

 private:
  const Build& reference() const;

  Compiler compiler_;
  Linker linker_{compiler_};
  mutable std::mutex mutex_;
  mutable std::optional<Build> reference_;
};

}  // namespace tumble
