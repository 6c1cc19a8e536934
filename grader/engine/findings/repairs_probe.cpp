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

/// The same patch of inputs, but each number that it changes, and each length, is off by a factor.
Patch blurred(Patch patch, double factor) {
  patch.before = [exact = patch.before, factor](NamedValues& inputs) {
    const NamedValues old = inputs;
    exact(inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      Value& value = inputs[i].value;
      const bool isResized = inputs[i].kind == NamedValue::Kind::Vector &&
                             std::abs(value.size() - old[i].value.size()) > 1e-9;
      const bool isChanged =
          inputs[i].kind == NamedValue::Kind::Number && value.numbers != old[i].value.numbers;
      for (double& number : value.numbers) number *= isResized || isChanged ? factor : 1;
    }
  };
  return patch;
}

/// Whether it is the patch's very numbers that cure the failure. A mass that is made tiny, say, may
/// hide an error that has nothing to do with it.
bool isSharp(const Patch& patch, double blur, const Survey::Failure& failure, Survey& survey) {
  if (!patch.before) return true;
  const Patch rough = blurred(patch, blur);
  Call patched = *survey.call();
  patch.before(patched.inputs);
  NamedValues roughly = survey.call()->inputs;
  rough.before(roughly);
  const bool differs = !std::ranges::equal(
      roughly, patched.inputs, {}, [](const NamedValue& value) { return value.value.numbers; },
      [](const NamedValue& value) { return value.value.numbers; });
  return !differs ||
         !survey.laboratory.run({.seed = failure.run->seed, .patch = &rough, .verdictOnly = true})
              .passed;
}

/// Whether it only spares the hook its work: it hands it the answer, or makes it do nothing.
bool silences(const Patch& patch, const Survey::Failure& failure, Survey& survey) {
  const Run run = survey.laboratory.run({.seed = failure.run->seed, .patch = &patch});
  const Sample* sample = run.inPlaceOf(*failure.sample);
  if (!patch.before || sample == nullptr || !sample->call) return false;
  Call patched = *survey.call();
  patch.before(patched.inputs);
  const bool isGivenTheAnswer =
      patched.inputs.size() == 1 &&
      patched.inputs[0].value.numbers == sample->comparison.actual().numbers;
  return isGivenTheAnswer || (survey.call()->doesAnything() && !sample->call->doesAnything());
}

}  // namespace

Findings probeRepairs(Survey& survey) {
  const Call* call = survey.call();
  const std::vector<Survey::Failure> failures = survey.firstFailures(seedsForARepair);
  if (call == nullptr || failures.size() < seedsForARepair) return {};
  Laboratory& laboratory = survey.laboratory;

  // The true repair keeps what the other checks of the function find right, and cures the rest.
  std::vector<std::string> others = survey.othersThat(true);
  for (const std::string& check : survey.othersThat(false)) others.push_back(check);
  const auto matters = [&](const std::string& input) { return !survey.ignores(input); };
  for (const Repair& repair : repairsFor(*call, matters)) {
    if (laboratory.isSpent()) break;
    const Patch& patch = repair.patch;
    const auto passes = [&](std::uint64_t seed, const std::string& check) {
      return laboratory.run({.seed = seed, .check = check, .patch = &patch, .verdictOnly = true})
          .passed;
    };
    const auto cures = [&](const Survey::Failure& failure) {
      return passes(failure.run->seed, "");
    };
    const auto suits = [&](const std::string& check) { return passes(survey.runs[0].seed, check); };
    if (!alters(patch, *call) || !std::ranges::all_of(failures, cures) ||
        !std::ranges::all_of(others, suits))
      continue;
    if (!isSharp(patch, 0.8, failures[0], survey) || !isSharp(patch, 1.25, failures[0], survey) ||
        silences(patch, failures[0], survey))
      continue;
    if (laboratory.isSpent()) break;
    // What is wrong with an output, a relation may say more exactly.
    return {{patch.before ? Telling::Repair : Telling::Relation, repair.words}};
  }
  return {};
}

}  // namespace tumble
