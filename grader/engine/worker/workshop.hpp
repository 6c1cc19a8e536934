// A scratch folder in which a tool, such as the compiler, works on a student's files.
#pragma once

#include "grader/engine/worker/limits.hpp"
#include "grader/system/files.hpp"
#include "grader/system/process.hpp"

namespace tumble {

/// What a compiler, a linker or another tool may use on one file.
constexpr int toolSeconds = 60;
constexpr int toolMegabytes = 3072;

/// The worker program under `limits`. worker_main.cpp says what the rest may be.
std::vector<std::string> workerCommand(const Limits& limits, const std::string& mode,
                                       std::vector<std::string> words);

/// A confined tool sees this folder and the system's own programs and headers, and nothing else.
/// All paths that it is given are relative, so it needs no right to the folders above.
class Workshop {
 public:
  explicit Workshop(Confinement confinement, int cpuSeconds = toolSeconds,
                    int megabytes = toolMegabytes);

  /// Puts a file in the folder that the tool runs in.
  void write(const std::string& name, const std::string& content) const;

  /// Lets the tool read a file, and returns the path by which it can.
  std::string lend(const fs::path& file) const;

  /// Runs a tool or, with another `mode`, a command of the worker's own.
  Finished run(const std::vector<std::string>& words, const std::string& mode = "exec") const;

  /// The same, but a failure that is returned is the tool's own verdict on its input. If the
  /// machine keeps getting in the way, this throws std::runtime_error.
  Finished runToVerdict(const std::vector<std::string>& words) const;

  /// Moves a file that the tool has made to `target`, which must be in the cache.
  void take(const std::string& name, const fs::path& target) const;

  /// The folder that the tool runs in.
  fs::path bench() const { return scratch_.path() / "bench"; }

 private:
  Limits limits_;
  ScratchFolder scratch_;
};

/// Finds out, by trying, which protections this machine cannot give a workshop.
/// A sentence for each gap, with its remedy; none if confinement is whole. `secrets` are the files
/// and folders that a submission must not read. Those that do not exist are passed over.
std::vector<std::string> missingProtections(const std::vector<fs::path>& secrets);

}  // namespace tumble
