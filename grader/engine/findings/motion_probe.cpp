#include <fmt/format.h>

#include "grader/engine/findings/survey.hpp"

namespace tumble {
namespace {

/// The first of a run's plotted points that is outside what is allowed.
struct Departure {
  std::string quantity;
  double time = INFINITY;
  bool isAbove = false;
  bool isAtOnce = false;
};

Departure firstDeparture(const Run& run) {
  Departure first;
  for (const Plot& plot : run.plots) {
    const auto point = std::ranges::find_if(plot.points, [](const PlotPoint& each) {
      return each.tolerance > 0 && std::abs(each.actual - each.expected) > each.tolerance;
    });
    if (point == plot.points.end() || point->time >= first.time) continue;
    first = {plot.quantity, point->time, point->actual > point->expected,
             point == plot.points.begin()};
  }
  return first;
}

std::optional<Breach> breachIn(const Run& run, Laboratory& laboratory) try {
  return run.audit ? run.audit(laboratory.worker) : std::nullopt;
} catch (const SolutionFault&) {
  return {};
} catch (const CheckEnded&) {
  return {};
}

}  // namespace

Findings probeMotion(Survey& survey) {
  const std::vector<Survey::Failure> failures = survey.firstFailures(2);
  if (failures.size() < 2) return {};
  Findings findings;
  if (const auto breach = breachIn(*failures[0].run, survey.laboratory)) {
    const auto again = breachIn(*failures[1].run, survey.laboratory);
    if (again && again->what == breach->what)
      findings.push_back({Telling::Cause, fmt::format("{}. {}.", breach->what, breach->where)});
  }
  const Departure first = firstDeparture(*failures[0].run);
  const Departure second = firstDeparture(*failures[1].run);
  if (std::isfinite(first.time) && first.quantity == second.quantity &&
      first.isAbove == second.isAbove) {
    findings.push_back({Telling::Symptom,
                        fmt::format("“{}” is the first thing to go wrong: it is too {}{}.",
                                    first.quantity, first.isAbove ? "high" : "low",
                                    first.isAtOnce && second.isAtOnce ? " at the first measurement"
                                                                      : " after a while")});
  }
  return findings;
}

}  // namespace tumble
