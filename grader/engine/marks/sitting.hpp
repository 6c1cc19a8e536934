// The running of checks on one build of a solution.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "grader/engine/marks/marker.hpp"

namespace tumble {

class Sitting {
 public:
  Sitting(const Marker& marker, const Build& build, const MarkingOptions& options)
      : marker_(marker), build_(build), options_(options) {}

  /// Runs those of `ids` that have not been run yet. It stops early if the solution does not start.
  void run(std::vector<std::string> ids, Progress& progress);

  /// Whether no other check could change a verdict.
  bool isSettled() const;

  std::map<std::string, CheckResult> verdicts();

  bool ranScene(const std::string& id) const;

  /// Whether it crashes or hangs in making its global variables, so that no hook can be called.
  bool failsToStart() const { return failsToStart_; }

  /// A fault of the machine is tried again, and then is the status `GraderFault`.
  Attempt attempt(const std::string& id, const std::filesystem::path& library);

 private:
  Attempt attemptOnce(const std::string& id, const std::filesystem::path& library) const;
  Attempt retry(const std::string& id, const std::vector<std::string>& files);

  const Marker& marker_;
  const Build& build_;
  const MarkingOptions& options_;
  std::map<std::string, Attempt> attempts_;

  std::mutex mutex_;
  std::atomic<bool> failsToStart_ = false;
  std::optional<Attempt> machineFault_;  ///< after one there is no mark, so nothing more is run
  std::map<std::vector<std::string>, std::filesystem::path> libraries_;  ///< by their stand-ins
};

struct UnfitFile {
  CompileError error;
  CheckStatus status;  ///< for the checks of its own tasks
};

/// One file of `build` that crashes, exits or hangs in making its global variables. The stack does
/// not always tell which it is, so files are left out until the rest start. Throws
/// std::runtime_error if it is the machine that keeps them from starting.
UnfitFile findUnfitFile(const Marker& marker, const Solution& solution, const Build& build,
                        const BuildVariant& variant);

}  // namespace tumble
