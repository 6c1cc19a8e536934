// Builds a solution into a library that a worker can load. Only what has changed is compiled.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/compile/solution.hpp"
#include "grader/compile/toolchain.hpp"
#include "grader/system/progress.hpp"
#include "grader/worker/workshop.hpp"

namespace tumble {

struct CompileError {
  std::string file;
  std::string message;
};

struct CompiledFile {
  std::string file;
  std::filesystem::path object;
};

struct Build {
  std::filesystem::path library;
  std::vector<CompiledFile> units;   ///< in link order: the first definition of a hook wins
  std::vector<CompileError> errors;  ///< of the files that were left out, as if they were stubs
};

/// Threads may share one. A fault of the machine, such as a full disk, is a std::runtime_error.
class Builder {
 public:
  Builder(Assignment assignment, Profile profile, Confinement confinement = Confinement::Off);

  Build build(const Solution& solution, int jobs, Progress& progress) const;

  /// The library of `build`, but with the reference's version of the hooks in `files`.
  std::filesystem::path withStandIns(const Build& build,
                                     const std::vector<std::string>& files) const;

  const Toolchain& toolchain() const { return toolchain_; }
  Profile profile() const { return profile_; }
  Confinement confinement() const { return confinement_; }

 private:
  std::vector<std::string> preludeFlags(const Workshop& workshop) const;
  std::filesystem::path compile(const Solution& solution, const std::string& file,
                                std::string& error) const;
  std::filesystem::path link(const std::vector<CompiledFile>& units, std::string& output) const;
  Finished runCompiler(const Workshop& workshop, std::vector<std::string> arguments) const;

  Assignment assignment_;
  Profile profile_;
  Confinement confinement_;
  Toolchain toolchain_;
  std::string key_;  ///< the hash of all that is the same for every solution
  std::filesystem::path service_;
  std::string serviceHash_;
};

}  // namespace tumble
