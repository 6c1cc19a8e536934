#include "grader/engine/findings/survey.hpp"

#include "grader/system/text.hpp"

namespace tumble {
namespace {

void disturb(NamedValue& input, bool upwards) {
  using Kind = NamedValue::Kind;
  std::vector<double>& numbers = input.value.numbers;
  if (input.kind == Kind::Flag || input.kind == Kind::Choice) {
    numbers[0] = numbers[0] == 0 ? 1 : 0;
  } else if (input.kind == Kind::Integer) {
    numbers[0] = upwards ? numbers[0] + 1 : std::floor(numbers[0] / 2);
  } else if (input.kind == Kind::Rotation) {
    const Quat turn(Eigen::AngleAxisd(0.7, Vec3(1, 2, 3).normalized()));
    input.value = turn * Quat(numbers[0], numbers[1], numbers[2], numbers[3]);
  } else {
    for (double shift = 0.13; double& number : numbers)
      number = upwards ? 2.37 * number + (shift *= 1.2) : 0.21 * number;
  }
}

}  // namespace

std::vector<Survey::Failure> Survey::firstFailures(std::size_t most) const {
  std::vector<Failure> failures;
  for (const Run& run : runs) {
    const Sample* sample = run.firstFailure(site);
    if (sample != nullptr && failures.size() < most) failures.push_back({&run, sample});
  }
  return failures;
}

Samples Survey::samplesAt(const std::string& place) const {
  Samples samples;
  for (const Run& run : runs) {
    for (const Sample& sample : run.samples) {
      if (sample.site == place) samples.push_back(&sample);
    }
  }
  return samples;
}

Samples Survey::pooledSamples() const {
  Samples samples = samplesAt(site);
  for (const Run& run : otherRuns) {
    for (const Sample& sample : run.samples) {
      if (sample.site == site) samples.push_back(&sample);
    }
  }
  std::erase_if(samples, [&](const Sample* sample) {
    const bool isOfFunction =
        sample->call && call() != nullptr && sample->call->function == call()->function;
    return !isOfFunction || (!sample->failed() && !sample->isPlainlyRight());
  });
  return samples;
}

std::vector<std::string> Survey::othersThat(bool pass) const {
  std::vector<std::string> checks;
  for (const Run& run : otherRuns) {
    const auto isOfFunction = [&](const auto& made) { return made->function == call()->function; };
    const bool isWanted = pass ? run.passed : run.verdict() != nullptr;
    if (run.seed == runs[0].seed && isWanted && std::ranges::any_of(run.calls, isOfFunction))
      checks.push_back(run.check);
  }
  return checks;
}

std::string Survey::quantityAt(const std::string& place) const {
  std::set<std::string> wordings;
  for (const Sample* sample : samplesAt(place)) {
    if (sample->failed()) wordings.insert(sample->comparison.quantity());
  }
  return "“" + shortened(wordings.size() == 1 ? *wordings.begin() : place, 100) + "”";
}

const Call* Survey::call() const {
  const Failure first = firstFailures(1).at(0);
  if (first.sample->call) return first.sample->call.get();
  return first.run->calls.empty() ? nullptr : first.run->calls.back().get();
}

bool Survey::ignores(const std::string& input) {
  if (call() == nullptr) return false;
  const auto [known, isNew] = ignored.try_emplace(input, false);
  if (!isNew) return known->second;
  bool upwards = false;
  const Patch patch{call()->function, [&](NamedValues& inputs) {
                      for (NamedValue& each : inputs) {
                        if (each.name == input) disturb(each, upwards);
                      }
                    }};
  // What is added to an argument is the same wherever that starts, and yet it is not ignored.
  const NamedValue* output = findNamed(call()->outputs, input);
  if (output != nullptr && !call()->leavesAlone(*output)) return false;
  const auto isSame = [](const auto& a, const auto& b) {
    return std::ranges::equal(a->outputs, b->outputs, [](const NamedValue& x, const NamedValue& y) {
      return x.value.numbers == y.value.numbers;
    });
  };
  for (const Failure& failure : firstFailures(2)) {
    upwards = !upwards;
    const Run again = laboratory.run({.seed = failure.run->seed, .patch = &patch});
    const bool isAlike =
        std::ranges::equal(again.calls, failure.run->calls, isSame) && !again.ranScene;
    if (!isAlike) return false;
  }
  return known->second = true;
}

}  // namespace tumble
