#include <fmt/format.h>

#include "grader/engine/findings/relations.hpp"
#include "grader/engine/findings/survey.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t mostCases = 60;

/// The failures that have a value, and one of the first one's size.
Samples comparableFailures(const Samples& samples) {
  Samples failures;
  for (const Sample* sample : samples) {
    if (!sample->failed() || !sample->hasValue() || failures.size() == mostCases) continue;
    if (failures.empty() || sample->actual().size() == failures[0]->actual().size())
      failures.push_back(sample);
  }
  return failures;
}

bool isTelling(const std::optional<Finding>& finding) {
  return finding && finding->telling >= Telling::Relation;
}

/// Whether that comparison belongs to the failure that a student is shown, on every seed tried.
bool isAlwaysShown(const Survey& survey, const Sample& sample) {
  return std::ranges::all_of(survey.runs, [&](const Run& run) {
    const Sample* shown = run.verdict();
    const Sample* same = run.inPlaceOf(sample);
    return shown == nullptr || (same != nullptr && same->failed() && same->call == shown->call);
  });
}

/// The sentence on all the failures of a site or, if that says more, on those of the check's first
/// failing case.
std::optional<Finding> relationAt(const Survey& survey, const std::string& site) {
  const Samples all = survey.samplesAt(site);
  Samples failures = comparableFailures(all);
  if (failures.size() < 2) return {};
  const bool isSometimesRight = std::ranges::any_of(all, [](const Sample* sample) {
    return sample->isPlainlyRight() &&
           sample->comparison.expected().size() > sample->comparison.tolerance();
  });
  std::string scope = isSometimesRight ? "Where it is wrong, " : "In every try, ";
  bool isPartial = isSometimesRight;
  std::optional<Finding> found = relationIn(Cases(failures));
  // The student has not seen a note, so even this is news.
  if (!isTelling(found) && failures[0]->isNote && Cases(failures).expected.isZero(0))
    found = {Telling::Condition, "should be zero, but is not"};
  const std::size_t ordinal = failures[0]->ordinal;
  const auto isOther = [&](const Sample* sample) { return sample->ordinal != ordinal; };
  if (!isTelling(found) && std::erase_if(failures, isOther) > 0 && failures.size() >= 6) {
    Cases oneCase(failures);
    oneCase.hasFixedRatios = true;
    if (auto inOneCase = relationIn(oneCase); isTelling(inOneCase)) {
      found = inOneCase;
      scope = isAlwaysShown(survey, *failures[0])
                  ? "In the first case that fails, "
                  : "In one of the cases tried, which may not be the one above, ";
      isPartial = true;
    }
  }
  if (found && isPartial) found->telling = std::min(found->telling, Telling::Relation);
  if (found) found->text = fmt::format("{}{} {}.", scope, survey.quantityAt(site), found->text);
  return found;
}

/// The wrong value of one quantity is the right value of another, in the same call.
std::optional<Finding> mixUp(const Survey& survey, const std::vector<std::string>& sites) {
  const Samples failures = comparableFailures(survey.samplesAt(survey.site));
  if (failures.size() < 4) return {};
  const Cases cases(failures);
  for (const std::string& site : sites) {
    const Samples others = survey.samplesAt(site);
    Eigen::MatrixXd guess = Eigen::MatrixXd::Constant(cases.actual.rows(), cases.count(), NAN);
    for (Eigen::Index n = 0; const Sample* failure : failures) {
      const auto other = std::ranges::find(others, failure->call, &Sample::call);
      if (other != others.end() && (*other)->expected().size() == guess.rows())
        guess.col(n) = (*other)->expected();
      ++n;
    }
    if (cases.distinct() < 4 || guess.isZero(1e-9) || !cases.bearOut(guess)) continue;
    return Finding{Telling::Relation,
                   fmt::format("{} has the value that {} should have.",
                               survey.quantityAt(survey.site), survey.quantityAt(site))};
  }
  return {};
}

/// Compares what the hook changes with what it should change. The quantity's value before the call
/// follows from shrinking every change a little, which leaves the check's course as it was.
std::optional<Finding> relationOfChange(Survey& survey) {
  constexpr double shrink = 1e-6;
  const Patch patch{.function = survey.call()->function,
                    .after = [](const NamedValues& inputs, NamedValues& outputs) {
                      for (NamedValue& output : outputs) {
                        const NamedValue* input = findNamed(inputs, output.name);
                        const bool isReal = output.kind == NamedValue::Kind::Number ||
                                            output.kind == NamedValue::Kind::Vector;
                        for (std::size_t i = 0;
                             input != nullptr && isReal && i < output.value.numbers.size(); ++i)
                          output.value.numbers[i] -=
                              shrink * (output.value.numbers[i] - input->value.numbers[i]);
                      }
                    }};
  Samples failures;
  std::vector<Numbers> starts;
  for (const auto& [run, first] : survey.firstFailures(8)) {
    const Run shrunk = survey.laboratory.run({.seed = run->seed, .patch = &patch});
    for (const Sample& sample : run->samples) {
      if (sample.site != survey.site || !sample.failed() || failures.size() == mostCases) continue;
      const Sample* other = shrunk.inPlaceOf(sample);
      if (other == nullptr || !sample.hasValue() || other->expected() != sample.expected())
        return {};
      failures.push_back(&sample);
      starts.emplace_back(sample.actual() - (sample.actual() - other->actual()) / shrink);
    }
  }
  if (failures.size() < 4 || comparableFailures(failures) != failures) return {};
  Cases cases(failures);
  bool startsAtZero = true;
  for (Eigen::Index n = 0; const Numbers& start : starts) {
    if (start == Numbers(cases.actual.col(n))) return {};
    startsAtZero = startsAtZero && start.norm() < cases.tolerance[n];
    cases.actual.col(n) -= start;
    cases.expected.col(n++) -= start;
  }
  std::optional<Finding> found = startsAtZero ? std::nullopt : proportionIn(cases);
  if (const auto words = found || startsAtZero ? std::nullopt : powersInWords(cases, 2))
    found = {Telling::Relation, *words};
  if (found) found->telling = Telling::Relation;
  if (found)
    found->text = fmt::format("In every try, the change that your code makes to {} {}.",
                              survey.quantityAt(survey.site), found->text);
  return found;
}

/// The arguments that every failing call leaves as they came.
std::optional<Finding> untouchedArguments(const Survey& survey) {
  std::map<std::string, bool> isChanged;
  bool flagsDiffer = false;
  for (const Sample* sample : survey.samplesAt(survey.site)) {
    if (!sample->failed()) continue;
    if (!sample->call || sample->call->outputs.empty() || sample->isAside) return {};
    for (const NamedValue& output : sample->call->outputs) {
      isChanged[output.name.substr(0, output.name.find_first_of(".["))] |=
          !sample->call->leavesAlone(output);
      flagsDiffer |= output.kind == NamedValue::Kind::Flag && output.value.size() != 0;
    }
  }
  std::vector<std::string> changed;
  std::vector<std::string> untouched;
  for (const auto& [name, is] : isChanged) (is ? changed : untouched).push_back(name);
  if (untouched.empty() || isChanged.contains("result")) return {};
  if (changed.empty())
    return Finding{Telling::Relation,
                   fmt::format("Where it fails, your code changes nothing in {}. That can come of "
                               "a missing term, a test that skips the work, or working on a copy.",
                               listedAsCode(untouched))};
  // A fixed body, say, is meant to stay as it is.
  if (flagsDiffer) return {};
  return Finding{Telling::Relation,
                 fmt::format("Where it fails, your code changes {}, but leaves {} as it came.",
                             listedAsCode(changed), listedAsCode(untouched))};
}

}  // namespace

Findings probeValues(Survey& survey) {
  std::vector<std::string> sites{survey.site};
  for (const Sample& sample : survey.firstFailures(1)[0].run->samples) {
    if (sample.hasValue() && std::ranges::count(sites, sample.site) == 0)
      sites.push_back(sample.site);
  }
  Findings findings;
  const auto add = [&](const std::optional<Finding>& found) {
    if (found) findings.push_back(*found);
    return isTelling(found);
  };
  // A fit to a value that was never touched would say nothing of the code.
  const std::optional<Finding> untouched = untouchedArguments(survey);
  if (untouched && !survey.call()->doesAnything()) return {*untouched};
  bool isExplained = add(relationAt(survey, survey.site)) || add(mixUp(survey, sites));
  const Sample& first = *survey.firstFailures(1)[0].sample;
  if (!isExplained && survey.call() != nullptr && !first.isNote)
    isExplained = add(relationOfChange(survey));
  add(untouched);

  const auto isOfFailingCall = [&](const Samples& samples) {
    return survey.call() != nullptr && std::ranges::any_of(samples, [&](const Sample* sample) {
             return sample->call.get() == survey.call();
           });
  };
  std::vector<std::string> right;
  for (const std::string& site : sites) {
    const Samples samples = survey.samplesAt(site);
    if (std::ranges::any_of(samples, &Sample::failed)) {
      if (isExplained || site == survey.site) continue;
      std::optional<Finding> found = relationAt(survey, site);
      if (!isTelling(found)) continue;
      Samples wrong = samples;
      std::erase_if(wrong, [](const Sample* sample) { return !sample->failed(); });
      if (!isOfFailingCall(wrong))
        found = {Telling::Condition,
                 "This check has a further case, not shown here. " + found->text};
      add(found);
      isExplained = true;
    } else if (right.size() < 2 && isOfFailingCall(samples) && !samples[0]->expected().isZero(0) &&
               !contains(site, "should") && !contains(site, "leaves alone")) {
      right.push_back(survey.quantityAt(site));
    }
  }
  if (!right.empty() && survey.samplesAt(survey.site)[0]->hasValue()) {
    findings.push_back(
        {Telling::Extent,
         fmt::format("{} is wrong, while {} {} right.", survey.quantityAt(survey.site),
                     join(right, " and "), right.size() == 1 ? "is" : "are")});
  }
  return findings;
}

}  // namespace tumble
