// A failing check as it goes on fresh inputs. Every probe starts from this.
#pragma once

#include <deque>

#include "grader/engine/findings/finding.hpp"
#include "grader/engine/findings/laboratory.hpp"

namespace tumble {

struct Survey {
  Laboratory& laboratory;
  std::vector<std::string> otherChecks;  ///< of the same file
  std::deque<Run> runs{};                ///< each on its own seed
  std::deque<Run> otherRuns{};           ///< of the other checks
  std::string site{};                    ///< at which most runs fail first

  /// Of that site, from the runs that fail there.
  struct Failure {
    const Run* run;
    const Sample* sample;
  };
  std::vector<Failure> firstFailures(std::size_t most) const;

  /// All of one site, in `runs`.
  Samples samplesAt(const std::string& place) const;

  /// Those of `site` whose call is of the failing function, in the other checks too.
  Samples pooledSamples() const;

  /// The other checks that call the failing function and pass, or those that fail.
  std::vector<std::string> othersThat(bool pass) const;

  /// The quantity in the check's own words, in quotes.
  std::string quantityAt(const std::string& place) const;

  /// The first failing call. Null if the check calls no hook by itself.
  const Call* call() const;

  /// Whether no answer in a whole run changes when that input does.
  bool ignores(const std::string& input);

  std::map<std::string, bool> ignored{};  ///< what that has found so far
};

// The probes. Each gives what it has confirmed on several seeds.

/// Which quantities and outputs are right, and how the wrong ones come from the right ones.
Findings probeValues(Survey& survey);

/// What the failing inputs have in common that the passing ones lack.
Findings probeConditions(Survey& survey);

/// In which of the cases that the checks name it is right.
Findings probeSituations(Survey& survey);

/// Whether the answer depends on the order of two like arguments.
Findings probeOrder(Survey& survey);

/// Simplifies or shifts one random draw at a time.
Findings probeDraws(Survey& survey);

/// Looks for a small change to the hook's inputs or outputs that makes the check pass.
Findings probeRepairs(Survey& survey);

/// When and how a scene first goes wrong.
Findings probeMotion(Survey& survey);

}  // namespace tumble
