#include "grader/engine/findings/repairs.hpp"
#include "grader/engine/findings/survey.hpp"

namespace tumble {
namespace {

constexpr std::size_t seedsForARepair = 4;

/// Whether the patch would make any difference to this call.
bool alters(const Patch& patch, const Call& call) {
  if (!patch.before && !patch.after) return true;
  NamedValues values = patch.before ? call.inputs : call.outputs;
  patch.before ? patch.before(values) : patch.after(call.inputs, values);
  return !std::ranges::equal(
      values, patch.before ? call.inputs : call.outputs,
      [](const NamedValue& a, const NamedValue& b) { return a.value.distanceTo(b.value) < 1e-9; });
}

}  // namespace

Findings probeRepairs(Survey& survey) {
  const Call* call = survey.call();
  const std::vector<Survey::Failure> failures = survey.firstFailures(seedsForARepair);
  if (call == nullptr || failures.size() < seedsForARepair) return {};
  Laboratory& laboratory = survey.laboratory;

  // Doing nothing passes a check that asks for nothing to be done. So a repair must also keep what
  // the task's other checks have found to be right.
  std::vector<std::string> passing;
  for (const std::string& check : survey.otherChecks) {
    if (laboratory.run({.seed = failures[0].run->seed, .check = check, .verdictOnly = true}).passed)
      passing.push_back(check);
  }
  const auto matters = [&](const std::string& input) { return !survey.ignores(input); };
  for (const Repair& repair : repairsFor(*call, matters)) {
    if (laboratory.isSpent()) break;
    const auto passes = [&](std::uint64_t seed, const std::string& check) {
      return laboratory
          .run({.seed = seed, .check = check, .patch = &repair.patch, .verdictOnly = true})
          .passed;
    };
    const auto cures = [&](const Survey::Failure& failure) {
      return passes(failure.run->seed, "");
    };
    const auto keeps = [&](const std::string& check) {
      return passes(failures[0].run->seed, check);
    };
    if (alters(repair.patch, *call) && std::ranges::all_of(failures, cures) &&
        std::ranges::all_of(passing, keeps))
      return {{Telling::Repair, repair.words}};
  }
  return {};
}

}  // namespace tumble
