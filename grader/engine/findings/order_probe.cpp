#include <fmt/format.h>

#include "grader/engine/findings/survey.hpp"

namespace tumble {
namespace {

std::string argumentOf(const std::string& name) {
  return name.substr(0, name.find_first_of(".["));
}

/// The like value of the other of two arguments, or null.
const NamedValue* twinOf(const NamedValue& value, const NamedValues& all, const std::string& a,
                         const std::string& b) {
  const std::string own = argumentOf(value.name);
  if (own != a && own != b) return nullptr;
  const NamedValue* twin = findNamed(all, (own == a ? b : a) + value.name.substr(own.size()));
  const bool isLike = twin != nullptr && twin->kind == value.kind &&
                      twin->value.numbers.size() == value.value.numbers.size();
  return isLike ? twin : nullptr;
}

/// The hook gets the two the other way round, and each takes the change that was made to it.
Patch exchanging(const std::string& function, const std::string& a, const std::string& b) {
  const auto before = [=](NamedValues& inputs) {
    const NamedValues old = inputs;
    for (NamedValue& input : inputs) {
      if (const NamedValue* twin = twinOf(input, old, a, b)) input.value = twin->value;
    }
  };
  const auto after = [=](const NamedValues& inputs, NamedValues& outputs) {
    const NamedValues old = outputs;
    for (NamedValue& output : outputs) {
      const NamedValue* twin = twinOf(output, old, a, b);
      const NamedValue* start = findNamed(inputs, output.name);
      const NamedValue* twinsStart = twin == nullptr ? nullptr : findNamed(inputs, twin->name);
      if (start == nullptr || twinsStart == nullptr) continue;
      const Numbers moved =
          numbersOf(start->value) + (numbersOf(twin->value) - numbersOf(twinsStart->value));
      output.value.numbers.assign(moved.begin(), moved.end());
    }
  };
  return {function, before, after};
}

}  // namespace

// Nothing says which hooks are symmetric. One is taken to be so in two arguments if every check
// that passes still does with them exchanged.
Findings probeOrder(Survey& survey) {
  const Call* call = survey.call();
  const std::vector<Survey::Failure> failures = survey.firstFailures(4);
  if (call == nullptr || failures.size() < 4 || !failures[0].sample->hasValue()) return {};
  const std::vector<std::string> passing = survey.othersThat(true);
  std::set<std::string> arguments;
  for (const NamedValue& input : call->inputs) arguments.insert(argumentOf(input.name));

  std::vector<std::string> matter;
  std::vector<std::string> indifferent;
  for (const std::string& a : arguments) {
    for (const std::string& b : arguments) {
      const auto hasTwin = [&](const NamedValue& input) {
        const std::string own = argumentOf(input.name);
        return (own != a && own != b) || twinOf(input, call->inputs, a, b) != nullptr;
      };
      if (a >= b || passing.empty() || !std::ranges::all_of(call->inputs, hasTwin)) continue;
      const Patch patch = exchanging(call->function, a, b);
      const auto stillPasses = [&](const std::string& check) {
        return survey.laboratory
            .run(
                {.seed = survey.runs[0].seed, .check = check, .patch = &patch, .verdictOnly = true})
            .passed;
      };
      if (!std::ranges::all_of(passing, stillPasses)) continue;
      const auto changes = std::ranges::count_if(failures, [&](const Survey::Failure& failure) {
        const Run run = survey.laboratory.run(
            {.seed = failure.run->seed, .patch = &patch, .until = failure.sample});
        const Sample* other = run.inPlaceOf(*failure.sample);
        return other != nullptr && other->actual().size() == failure.sample->actual().size() &&
               // A normal, say, is meant to turn round.
               std::min((other->actual() - failure.sample->actual()).norm(),
                        (other->actual() + failure.sample->actual()).norm()) >
                   failure.sample->comparison.tolerance();
      });
      if (changes == std::ssize(failures)) matter.push_back(listedAsCode({a, b}));
      if (changes == 0) indifferent.push_back(listedAsCode({a, b}));
    }
  }
  if (matter.empty() || survey.laboratory.isSpent()) return {};
  return {{Telling::Condition,
           fmt::format("Where it fails, the answer changes when {} change places{}. The checks "
                       "that pass do so in either order.",
                       matter[0],
                       indifferent.empty() ? "" : ", but not when " + indifferent[0] + " do")}};
}

}  // namespace tumble
