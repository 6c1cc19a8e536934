#include "grader/engine/checks/check.hpp"

#include <utility>

namespace tumble {

void Check::staged(std::function<std::unique_ptr<Playback>()> scene) {
  trial_.exhibit = {std::move(scene)};
  trial_.connection.allowLongRun();
}

void Check::holdingFailure(const std::function<void()>& run) {
  const bool nested = std::exchange(trial_.holding, true);
  try {
    run();
  } catch (const SolutionFault&) {
    trial_.holding = nested;
    if (!trial_.failure) throw;
  }
  trial_.holding = nested;
  if (!nested && trial_.failure) throw CheckEnded();
}

void Check::note(const Comparison& comparison) {
  if (trial_.observer != nullptr) trial_.observer->note(comparison);
}

void Check::noteEdge(const std::string& quantity, const std::function<bool(double)>& acts,
                     double from, double to, double expected, double tolerance) {
  if (trial_.observer == nullptr) return;
  trial_.observer->aside([&] {
    std::optional<double> edge;
    if (acts(expected - tolerance) != acts(expected + tolerance)) {
      edge = expected;
    } else if (const bool atFirst = acts(from); atFirst != acts(to)) {
      for (int halvings = 0; halvings < 15; ++halvings) {
        const double middle = (from + to) / 2;
        (acts(middle) == atFirst ? from : to) = middle;
      }
      edge = from;
    }
    if (edge) note(near(quantity, *edge, expected, tolerance));
  });
}

void Check::plot(const std::string& quantity, double time, double actual, double expected,
                 double tolerance) {
  if (!std::isfinite(actual + expected + tolerance)) return;
  std::vector<Plot>& plots = trial_.exhibit.plots;
  auto found = std::ranges::find(plots, quantity, &Plot::quantity);
  if (found == plots.end()) found = plots.insert(found, {quantity, {}});
  found->points.push_back({time, actual, expected, tolerance});
}

Comparison::operator ::testing::AssertionResult() const {
  Trial& trial = Trial::current();
  if (trial.failure) return ::testing::AssertionResult(passed());
  if (trial.observer != nullptr && trial.observer->letsPass(*this))
    return ::testing::AssertionSuccess();
  trial.strain = std::max(trial.strain, strain_);
  trial.suspects.insert(suspects_.begin(), suspects_.end());
  if (passed()) return ::testing::AssertionSuccess();

  const bool fitsOneLine = trial.inputs().size() + quantity_.size() < 90;
  trial.cause = cause_;
  trial.complaint = trial.inputs() + (fitsOneLine ? ": " : "\n") + quantity_;
  if (!evidence().empty()) trial.complaint += "\n" + evidence();
  return ::testing::AssertionFailure() << trial.complaint;
}

}  // namespace tumble
