#include "grader/engine/findings/inquiry.hpp"

#include "grader/engine/findings/survey.hpp"

namespace tumble {
namespace {

constexpr std::uint64_t firstFreshSeed = 9001;
constexpr std::size_t usualFreshSeeds = 12;
constexpr std::size_t mostFreshSeeds = 40;
constexpr int failingSeedsWanted = 8;

// In units of work. All of it together takes about a third of a second.
constexpr double workForSurvey = 1500;
constexpr double workForOtherChecks = 1000;
constexpr double workForProbes = 2000;
constexpr double workForRepairs = 3000;

bool haveSameValues(const Run& a, const Run& b) {
  return std::ranges::equal(a.samples, b.samples, [](const Sample& x, const Sample& y) {
    const bool areNan = x.actual().hasNaN() && y.actual().hasNaN();
    return areNan || (x.failed() == y.failed() &&
                      x.comparison.actual().numbers == y.comparison.actual().numbers);
  });
}

/// Runs the check on fresh seeds. Gives whether an answer depends on the calls before it.
bool takeSurvey(Survey& survey) {
  Laboratory& laboratory = survey.laboratory;
  MeteredWorker& worker = laboratory.worker;
  // A long scene is run just twice, and may take more.
  worker.workLeft = 4 * workForSurvey;
  for (std::uint64_t n = 0; n < 2; ++n) {
    worker.startAfresh();
    survey.runs.push_back(laboratory.run({firstFreshSeed + n}));
  }
  worker.workLeft -= 3 * workForSurvey;
  if (laboratory.isSpent()) return false;

  worker.forgets = true;
  const Run again = laboratory.run({firstFreshSeed});
  const bool remembers = !laboratory.isSpent() && !haveSameValues(again, survey.runs[0]);
  worker.forgets = !remembers;
  const auto isEnough = [&] {
    const auto failures = std::ranges::count_if(survey.runs, &Run::verdict);
    return survey.runs.size() >= (failures < failingSeedsWanted ? mostFreshSeeds : usualFreshSeeds);
  };
  while (!isEnough() && !laboratory.isSpent()) {
    if (remembers) worker.startAfresh();
    survey.runs.push_back(laboratory.run({firstFreshSeed + survey.runs.size()}));
  }
  return remembers;
}

void surveyOtherChecks(Survey& survey) {
  survey.laboratory.worker.workLeft = workForOtherChecks;
  for (std::uint64_t n = 0; n < 3; ++n) {
    for (const std::string& check : survey.otherChecks)
      survey.otherRuns.push_back(survey.laboratory.run({firstFreshSeed + n, check}));
  }
}

std::string commonestSite(const Survey& survey) {
  std::map<std::string, int> counts;
  for (const Run& run : survey.runs) {
    if (const Sample* failure = run.firstFailure()) ++counts[failure->site];
  }
  const auto most =
      std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  return most == counts.end() ? "" : most->first;
}

/// A listed mistake has matched by chance if it does not on most fresh seeds, or if the same
/// quantity is right elsewhere, where that mistake would show.
bool bearsOutCause(const Survey& survey, const std::string& cause) {
  int balance = 0;
  std::set<std::string> sites;
  for (const Run& run : survey.runs) {
    const Sample* failure = run.verdict();
    if (failure == nullptr) continue;
    const bool matches = failure->comparison.cause() == cause;
    balance += matches ? 1 : -1;
    if (matches) sites.insert(failure->site);
  }
  const auto clears = [&](const Sample& sample) {
    const bool isOfFunction =
        sample.call && survey.call() != nullptr && sample.call->function == survey.call()->function;
    return sites.contains(sample.site) && isOfFunction &&
           std::ranges::count(sample.comparison.cleared(), cause) > 0;
  };
  const auto passesAndClears = [&](const Run& run) {
    return run.passed && std::ranges::any_of(run.samples, clears);
  };
  return balance >= 0 && std::ranges::none_of(survey.otherRuns, passesAndClears);
}

Findings probeMemory(Survey& survey) {
  if (survey.call() == nullptr || survey.runs[0].ranScene) return {};
  const Patch apart{.function = survey.call()->function, .inNewProcess = true};
  const std::uint64_t seed = survey.firstFailures(1)[0].run->seed;
  const bool isCured =
      survey.laboratory.run({.seed = seed, .patch = &apart, .verdictOnly = true}).passed;
  return {
      {isCured ? Telling::Cause : Telling::Dependence,
       "The same inputs give different answers, depending on the calls before. Something is kept "
       "from one call to the next, as in a static or global variable."}};
}

}  // namespace

Explanation inquire(const Assignment& assignment, const Inquiry& inquiry, WorkerSetup setup) {
  setup.hangs = std::make_shared<HangWatch>();
  setup.isHasty = true;
  const auto isOwn = [&](const std::string& function) {
    const Hook* hook = assignment.findHook(function);
    return hook == nullptr || hook->file == assignment.taskOf(inquiry.check).file;
  };
  Laboratory laboratory(assignment.name, inquiry.check, std::move(setup), isOwn);
  Survey survey{laboratory, inquiry.otherChecks};
  const bool remembers = takeSurvey(survey);
  survey.site = commonestSite(survey);
  if (inquiry.isThorough && !survey.site.empty() && survey.call() != nullptr)
    surveyOtherChecks(survey);
  Explanation explanation{.causeStands = bearsOutCause(survey, inquiry.cause)};
  if (survey.firstFailures(2).size() < 2) return explanation;

  // Each probe has one voice, so that the two findings do not say the same.
  Findings best;
  const auto ask = [&](Findings (*probe)(Survey&)) {
    const Findings found = probe(survey);
    if (!found.empty()) best.push_back(*std::ranges::max_element(found, {}, &Finding::telling));
    return !found.empty();
  };
  const auto hasCause = [&] {
    return std::ranges::count(best, Telling::Cause, &Finding::telling) > 0;
  };
  laboratory.worker.workLeft = workForProbes;
  if (remembers) ask(probeMemory);
  if (!hasCause()) {
    ask(probeMotion);
    ask(probeValues);
  }
  if (inquiry.isThorough && !remembers) {
    if (!ask(probeSituations)) ask(probeConditions);
    ask(probeOrder);
    ask(probeDraws);
    laboratory.worker.workLeft = workForRepairs;
    if (!hasCause()) ask(probeRepairs);
  }
  std::ranges::stable_sort(best, std::greater(), &Finding::telling);
  for (const Finding& finding : best) {
    // A faint second finding would only draw the eye from the first.
    const std::size_t room = finding.telling >= Telling::Condition ? 2 : 1;
    if (explanation.findings.size() < room) explanation.findings.push_back(finding.text);
  }
  return explanation;
}

}  // namespace tumble
