#include <fmt/format.h>

#include <numbers>

#include "grader/engine/findings/features.hpp"
#include "grader/engine/findings/survey.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Truths = Eigen::Array<bool, Eigen::Dynamic, 1>;

/// Something that holds of some calls, and not of others.
struct Condition {
  std::string words;
  std::string opposite;
  Truths truths;
  std::string input{};     ///< the one that it is about, if it is about one
  bool isOfFlags = false;  ///< code branches on a flag, so nothing else need be ruled out
};
using Conditions = std::vector<Condition>;

Condition being(const std::string& subject, const std::string& what, const Truths& truths,
                const std::string& input = "") {
  return {subject + " is " + what, subject + " is not " + what, truths, input};
}

Truths equalTo(const Eigen::MatrixXd& values, const Numbers& value) {
  return (values.colwise() - value).colwise().norm().array() < 1e-9;
}

/// How many different calls there are among the chosen ones.
std::size_t distinctAmong(const Features& inputs, const Truths& chosen) {
  std::set<double> sums;
  for (Eigen::Index n = 0; n < chosen.size(); ++n) {
    double sum = 0;
    for (const Feature& input : inputs) sum += input.values.col(n).sum();
    if (chosen[n]) sums.insert(sum);
  }
  return sums.size();
}

/// Special values of one input, and pairs of flags.
Conditions specialCases(const Features& inputs) {
  using Kind = NamedValue::Kind;
  Conditions all;
  for (const Feature& input : inputs) {
    if (input.kind != Kind::Flag) continue;
    all.push_back(
        {input.words + " is true", input.words + " is false", input.row() != 0, input.name, true});
  }
  for (const Feature& input : inputs) {
    const Eigen::Index size = input.values.rows();
    const auto add = [&](const std::string& what, const Numbers& value) {
      all.push_back(being(input.words, what, equalTo(input.values, value), input.name));
    };
    if (input.kind == Kind::Choice) {
      all.push_back({input.words + " has its first value",
                     input.words + " has another than its first value", input.row() == 0,
                     input.name, true});
    } else if (input.kind == Kind::Rotation) {
      add("the identity", Numbers::Unit(4, 0));
    } else if (input.kind == Kind::Number || input.kind == Kind::Vector) {
      add("zero", Numbers::Zero(size));
      if (size == 1) add("1", Numbers::Ones(1));
      if (size == 3) add("(0, 1, 0)", Numbers::Unit(3, 1));
    }
  }
  for (const Feature& a : inputs) {
    for (const Feature& b : inputs) {
      if (&a >= &b || a.kind != Kind::Flag || b.kind != Kind::Flag) continue;
      all.push_back({fmt::format("{} or {} is true", a.words, b.words),
                     fmt::format("{} and {} are both false", a.words, b.words),
                     a.row() + b.row() > 0, "", true});
      all.push_back({fmt::format("{} and {} are both true", a.words, b.words),
                     fmt::format("{} or {} is false", a.words, b.words), a.row() * b.row() > 0, "",
                     true});
    }
  }
  return all;
}

/// Signs, and which of two like quantities is the greater.
Conditions comparisons(const Features& inputs, const Features& scalars) {
  const auto varies = [](const Feature& feature) {
    return !feature.values.isConstant(feature.values(0, 0));
  };
  const auto ordered = [](const Feature& a, const Feature& b) {
    return being(a.words, "greater than " + b.words, a.row() > b.row());
  };
  const Features numbers = ofKind(inputs, NamedValue::Kind::Number);
  Conditions all;
  for (const Feature& a : numbers) {
    all.push_back(being(a.words, "negative", a.row() < 0));
    for (const Feature& b : numbers) {
      if (!memberOf(a.name).empty() && memberOf(a.name) == memberOf(b.name))
        all.push_back(ordered(a, b));
    }
  }
  for (const Feature& a : scalars) {
    if (a.words.starts_with("the part of")) all.push_back(being(a.words, "negative", a.row() < 0));
    const bool isDistance = a.words.starts_with("the distance");
    for (const Feature& b : numbers) {
      // Two numbers are alike enough to compare if they are so near that each may be the greater.
      const bool areNear =
          (a.row().abs() < 4 * b.row().abs() && b.row().abs() < 4 * a.row().abs()).count() * 2 >
          a.values.cols();
      if ((isDistance || !a.name.empty()) && areNear && (varies(a) || varies(b)))
        all.push_back(ordered(a, b));
    }
  }
  return all;
}

/// Whether so clean a split among so many candidates is too unlikely to be chance.
bool isBeyondChance(const Truths& failed, std::size_t candidates) {
  double splits = 1;
  for (Eigen::Index i = 0; i < failed.count(); ++i)
    splits *= static_cast<double>(failed.size() - i) / static_cast<double>(i + 1);
  return splits > 1000 * static_cast<double>(candidates);
}

/// The nearest pair on either side of a threshold.
std::optional<std::string> thresholdInWords(const Features& scalars, const Truths& failed) {
  for (const Feature& scalar : scalars) {
    if (scalar.name.empty() && !scalar.words.starts_with("the length") &&
        !scalar.words.starts_with("the distance"))
      continue;
    const Eigen::ArrayXd size = scalar.row().abs();
    for (const double sign : {1.0, -1.0}) {
      const double lastRight = failed.select(-HUGE_VAL, sign * size).maxCoeff();
      const double firstWrong = failed.select(sign * size, HUGE_VAL).minCoeff();
      // A wide gap lies between two of the check's cases, which differ in more than this.
      if (firstWrong <= lastRight || firstWrong - lastRight > 0.1 * std::abs(firstWrong)) continue;
      return fmt::format(
          "it is right while {}{} is {:.3g} or {}, and wrong when it is {:.3g} or {}",
          (scalar.row() < 0).any() ? "the size of " : "", scalar.words, sign * lastRight,
          sign > 0 ? "less" : "more", sign * firstWrong, sign > 0 ? "more" : "less");
    }
  }
  return {};
}

/// Whether a check of the same function fails, in any quantity, where that condition does not hold.
bool failsOtherwiseToo(const Survey& survey, const std::string& words) {
  Samples failures;
  for (const std::deque<Run>* runs : {&survey.runs, &survey.otherRuns}) {
    for (const Run& run : *runs) {
      const Sample* failure = run.verdict();
      if (failure != nullptr && failure->call && failure->call->function == survey.call()->function)
        failures.push_back(failure);
    }
  }
  const Features inputs = inputsOf(failures);
  const auto isBroken = [&](const Condition& condition) {
    return (condition.words == words && !condition.truths.all()) ||
           (condition.opposite == words && condition.truths.any());
  };
  return std::ranges::any_of(specialCases(inputs), isBroken) ||
         std::ranges::any_of(comparisons(inputs, scalarsOf(inputs)), isBroken);
}

}  // namespace

Findings probeSituations(Survey& survey) {
  std::map<std::string, Samples> cases;
  for (const Sample* sample : survey.samplesAt(survey.site)) {
    if (!sample->situation.empty() && (sample->failed() || sample->isPlainlyRight()))
      cases[sample->situation].push_back(sample);
  }
  std::vector<std::string> wrong;
  std::vector<std::string> right;
  bool isTypical = false;
  double tries = 0;
  double triesOfWrong = 0;
  double allFailures = 0;
  for (const auto& [situation, samples] : cases) {
    const auto failures = static_cast<double>(std::ranges::count_if(samples, &Sample::failed));
    const auto count = static_cast<double>(samples.size());
    (failures > 0 ? wrong : right).push_back(situation);
    isTypical |= 2 * failures >= count;
    tries += count;
    triesOfWrong += failures > 0 ? count : 0;
    allFailures += failures;
  }
  // A case in which another quantity or another check fails has not passed.
  for (const std::deque<Run>* runs : {&survey.runs, &survey.otherRuns}) {
    for (const Run& run : *runs) {
      for (const Sample& sample : run.samples) {
        if (sample.failed()) std::erase(right, sample.situation);
      }
    }
  }
  if (right.empty() || wrong.size() > 3) return {};
  // A few failures may all fall into one case by chance.
  if (!isTypical && std::pow(triesOfWrong / tries, allFailures - 1) > 0.02) return {};
  right.resize(std::min<std::size_t>(right.size(), 3));
  return {{Telling::Situation,
           fmt::format("In this check, it {}fails when {}. Apart from that, it passes when {}.",
                       isTypical ? "" : "sometimes ", join(wrong, ", or when "),
                       join(right, ", and when "))}};
}

Findings probeConditions(Survey& survey) {
  const Samples samples = survey.pooledSamples();
  Truths failed(samples.size());
  for (Eigen::Index n = 0; const Sample* sample : samples) failed[n++] = sample->failed();
  if (failed.count() < 3 || failed.size() - failed.count() < 3) return {};

  const Features inputs = inputsOf(samples);
  const Features scalars = scalarsOf(inputs);
  if (distinctAmong(inputs, failed) < 3 || distinctAmong(inputs, !failed) < 3) return {};
  // Two checks differ in many ways, so a special value that fails must stand out within one.
  const bool isSometimesRight =
      std::ranges::any_of(survey.samplesAt(survey.site), &Sample::isPlainlyRight);
  Conditions conditions = specialCases(inputs);
  const std::size_t specialOnes = conditions.size();
  for (const Condition& condition : comparisons(inputs, scalars)) conditions.push_back(condition);
  if (!isBeyondChance(failed, conditions.size())) return {};

  Findings splits;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const Condition& condition = conditions[i];
    const bool failsWithIt = (condition.truths == failed).all();
    if (!failsWithIt && !(condition.truths != failed).all()) continue;
    if (!isSometimesRight && !condition.isOfFlags && (failsWithIt || i >= specialOnes)) continue;
    const std::string& whenWrong = failsWithIt ? condition.words : condition.opposite;
    if (failsOtherwiseToo(survey, whenWrong)) continue;
    const std::string words =
        fmt::format("In every try, it is wrong when {}, and right otherwise.", whenWrong);
    if (!condition.input.empty() && survey.ignores(condition.input)) {
      splits.push_back({Telling::Cause, fmt::format("Where it fails, your code ignores {}. {}",
                                                    asCode(condition.input), words)});
    } else {
      splits.push_back({i < specialOnes ? Telling::Condition : Telling::Dependence, words});
    }
    if (condition.isOfFlags) return {splits.back()};
  }
  // A check's cases differ in several ways at once, and then there is no telling which counts.
  if (!splits.empty()) return splits.size() == 1 ? splits : Findings();
  const std::optional<std::string> words = thresholdInWords(scalars, failed);
  if (!words || !isSometimesRight || !isBeyondChance(failed, scalars.size())) return {};
  return {{Telling::Symptom, fmt::format("In every try, {}.", *words)}};
}

}  // namespace tumble
