// Finds the file that keeps a solution from starting, so that the others can be marked without it.
#include "grader/engine/marks/sitting.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::optional<SolutionFault> faultAtStart(const Marker& marker, const Build& build) {
  return despiteTheMachine([&]() -> std::optional<SolutionFault> {
    try {
      WorkerConnection(marker.workerFor(build, marker.rubric().checkCpuSeconds)).call<int>("");
    } catch (const SolutionFault& fault) {
      // There is no such request, so one that has started refuses it.
      if (fault.atStart) return fault;
    }
    return {};
  });
}

}  // namespace

UnfitFile findUnfitFile(const Marker& marker, const Solution& solution, const Build& build,
                        const BuildVariant& variant) {
  // A file is left out before those whose helpers it uses, as it would go with them.
  std::vector<std::string> files;
  files.reserve(build.units.size());
  for (const CompiledFile& unit : build.units) files.push_back(unit.file);
  std::ranges::stable_sort(files, {},
                           [&](const auto& file) { return build.helpers.at(file).empty(); });
  const auto faultWithout = [&](std::size_t count) {
    BuildVariant without = variant;
    for (std::size_t i = 0; i < count; ++i) without.unfit.push_back({files[i], ""});
    Progress quiet(false);
    Build fewer = marker.builder().build(solution, 1, quiet, without);
    fewer.hangs = build.hangs;
    return faultAtStart(marker, fewer);
  };

  // It fails without the first `failing` files, and starts without the first `starting`.
  std::optional<SolutionFault> fault = faultAtStart(marker, build);
  if (!fault || files.empty())
    throw MachineFault("the solution starts at some times, but not at others");
  std::size_t failing = 0;
  for (std::size_t starting = files.size(); starting - failing > 1;) {
    const std::size_t middle = (failing + starting) / 2;
    const std::optional<SolutionFault> found = faultWithout(middle);
    (found ? failing : starting) = middle;
    if (found) fault = found;
  }
  return {
      {files[failing], fmt::format("{} was left out. In making its global variables, it {}",
                                   printable(files[failing]), fault->what())},
      fault->kind == SolutionFault::Kind::TimedOut ? CheckStatus::TimedOut : CheckStatus::Crashed};
}

}  // namespace tumble
