// The running of checks on one build of a solution.
#pragma once

#include <atomic>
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

  /// Adds findings to those of `ids` that failed, and takes away hints that fresh inputs refute.
  void explain(const std::vector<std::string>& ids, std::map<std::string, CheckResult>& verdicts,
               Progress& progress) const;

  const Attempt& firstAttempt(const std::string& id) const { return attempts_.at(id); }

  /// Whether it crashes or hangs in making its global variables, so that no hook can be called.
  bool failsToStart() const { return failsToStart_; }

  /// Finds one file that is to blame for that, and adds it to `variant.unfit`. The stack does not
  /// always tell which it is, so files are left out until the rest start. Gives the status for the
  /// checks of its own tasks. Throws MachineFault if the solution starts at some times only.
  CheckStatus leaveOutUnfitFile(const Solution& solution, BuildVariant& variant) const;

  /// A fault of the machine is tried again, and then is the status `GraderFault`.
  Attempt attempt(const std::string& id, const std::filesystem::path& library);

 private:
  const Marker& marker_;
  const Build& build_;
  const MarkingOptions& options_;
  std::map<std::string, Attempt> attempts_;

  std::mutex mutex_;
  std::atomic<bool> failsToStart_ = false;
  std::optional<Attempt> machineFault_;  ///< after one there is no mark, so nothing more is run
  std::map<std::vector<std::string>, std::filesystem::path> libraries_;  ///< by their stand-ins
  struct Retried {
    std::filesystem::path library;
    Attempt outcome;
  };
  std::map<std::string, std::map<std::vector<std::string>, Retried>>
      retries_;  ///< by check, and stand-ins
};

}  // namespace tumble
