// Marks a built solution: runs its checks, and charges each error to the task that holds it.
#pragma once

#include <cstdint>
#include <string>

#include "grader/engine/assignment/rubric.hpp"
#include "grader/engine/compile/builder.hpp"
#include "grader/engine/marks/attempt.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/engine/worker/worker_connection.hpp"

namespace tumble {

constexpr std::uint64_t defaultSeed = 1;

struct MarkingOptions {
  std::uint64_t seed = defaultSeed;
  bool seedIsSecret = false;
  std::string only{};  ///< a prefix of the ids of the checks to run, or a source file's name
  int jobs = 1;
  bool inProcess = false;
  std::string replayFlags{};  ///< what "tumble check" needs besides --only and --seed
  std::string viewFlags{};    ///< likewise for "tumble view"
  bool findings = false;      ///< experiment on failures, which changes no mark
};

/// A warning that names the checks which the rubric does not list. Empty if there are none.
std::string unlistedChecks(const Assignment& assignment, const Rubric& rubric);

/// An assignment, with its rubric and the means to build its solutions. Threads may share one.
class Marker {
 public:
  /// With no `rubricFile`, it takes the assignment's own. Throws InputError.
  Marker(const std::string& assignment, const std::filesystem::path& rubricFile, Profile profile,
         Confinement confinement = Confinement::Off);

  /// Other readings of the hand-in are marked too, and listed in the result. Throws InputError if
  /// `options.only` matches no check.
  Result mark(const Solution& solution, const Build& build, const MarkingOptions& options,
              Progress& progress) const;

  /// Runs one check, and blames nothing. Throws InputError if there is no such check.
  Attempt attempt(const std::string& id, const Build& build, const MarkingOptions& options) const;

  /// A worker for the build that may use `cpuSeconds` in all, under the rubric's other limits.
  WorkerSetup workerFor(const Build& build, int cpuSeconds) const;

  std::string unlistedChecks() const { return tumble::unlistedChecks(assignment_, rubric_); }

  const Assignment& assignment() const { return assignment_; }
  const Rubric& rubric() const { return rubric_; }
  const Builder& builder() const { return builder_; }

 private:
  Result markOneReading(const Solution& solution, const Build& build, BuildVariant variant,
                        const MarkingOptions& options, Progress& progress) const;

  Assignment assignment_;
  Rubric rubric_;
  Builder builder_;
};

}  // namespace tumble
