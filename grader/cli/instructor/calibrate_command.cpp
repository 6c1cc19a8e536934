#include "grader/authoring/calibration/fairness.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/engine/checks/random.hpp"

namespace tumble {
namespace {

std::vector<CalibrationEntry> chosenEntries(const Arguments& given, const CalibrationSet& set,
                                            std::uint64_t seed) {
  std::vector<CalibrationEntry> entries;
  for (const KnownSolution& mistake : set.mistakes) {
    if (mistake.name.starts_with(given.only)) entries.push_back({&mistake, given.mistakeSeeds});
  }
  if (given.sample > 0 && given.sample < std::ssize(entries)) {
    Random(seed, "sample").shuffle(entries);
    entries.erase(entries.begin() + given.sample, entries.end());
  }
  for (const KnownSolution& valid : set.valid) {
    const int seeds =
        std::max(given.validSeeds, &valid == set.valid.data() ? given.referenceSeeds : 1);
    if (valid.name.starts_with(given.only)) entries.push_back({&valid, seeds});
  }
  if (!entries.empty()) return entries;
  throw InputError("no name in the calibration set starts with '{}'", given.only);
}

ExitCode runCalibrate(const Arguments& given) {
  const Course course = Course::open(given.course, given.assignment);
  const Marker marker(given.assignment, course.rubricFile, Profile::Check);
  if (const std::string text = marker.unlistedChecks(); !text.empty()) Progress().say(text);
  const MarkingOptions first{given.seed.value_or(course.seed), course.seedIsSecret && !given.seed};
  CalibrationSet set = CalibrationSet::load(marker.assignment());
  std::erase_if(set.mistakes,
                [&](const KnownSolution& one) { return !marker.assignment().sets(one.task); });
  const std::vector<CalibrationEntry> entries = chosenEntries(given, set, first.seed);
  if (given.out.empty()) {
    const Fairness fairness = measureFairness(entries, marker, first, given.jobs);
    fmt::print("{}", fairness.report);
    return fairness.everyMarkIsRight ? Success : FellShort;
  }
  for (const CalibrationEntry& entry : entries) {
    for (const auto& [path, content] : entry.code->solution.files)
      writeFile(fs::path(given.out) / entry.code->name / path, content);
  }
  fmt::print("Wrote {} solutions to {}.\n", entries.size(), given.out);
  return Success;
}

const bool calibrateRegistered = registerSubcommand(
    {"calibrate",
     "Measure the grader's fairness on solutions whose right marks are known",
     {"tumble calibrate", "tumble calibrate --course my-course",
      "tumble calibrate --seeds 20 --reference-seeds 1000"},
     {assignmentOption,
      {"--course", &Arguments::course, "Use this course's rubric and secret seed", "DIR"},
      {"--seed", &Arguments::seed, "The first seed (default: 1)", "N"},
      {"--seeds", &Arguments::validSeeds, "Mark each valid solution on this many seeds", "N"},
      {"--reference-seeds", &Arguments::referenceSeeds, "Mark the reference on this many", "N"},
      {"--mistake-seeds", &Arguments::mistakeSeeds, "Mark each mistake on this many", "N"},
      {"--sample", &Arguments::sample, "Take this many mistakes, chosen by the seed", "N"},
      {"--only", &Arguments::only, "Only the solutions and mistakes whose name starts with this",
       "NAME"},
      {"--export", &Arguments::out, "Mark nothing, but write each one's source to DIR/NAME", "DIR"},
      jobsOption},
     runCalibrate});

}  // namespace
}  // namespace tumble
