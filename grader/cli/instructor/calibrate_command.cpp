#include <fmt/core.h>

#include <atomic>

#include "base/input/input_error.hpp"
#include "grader/authoring/calibration/fairness.hpp"
#include "grader/classroom/course/course.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/engine/checks/random.hpp"
#include "grader/system/files.hpp"
#include "grader/system/parallel.hpp"

namespace tumble {
namespace {

class CalibrateCommand : public Subcommand {
 public:
  Manual manual() override {
    return {
        "calibrate",
        "Measure the grader's fairness on solutions whose right marks are known",
        {"tumble calibrate", "tumble calibrate --course my-course",
         "tumble calibrate --seeds 20 --reference-seeds 1000"},
        {assignmentOption(assignment_),
         {"--course", &course_, "Use this course's rubric and secret seed", "DIR"},
         {"--seed", &seed_, "The first seed (default: 1)", "N"},
         {"--seeds", &validSeeds_, "Mark each valid solution on this many seeds", "N"},
         {"--reference-seeds", &referenceSeeds_, "Mark the reference on this many", "N"},
         {"--mistake-seeds", &mistakeSeeds_, "Mark each mistake on this many", "N"},
         {"--sample", &sample_, "Take this many mistakes, chosen by the seed", "N"},
         {"--only", &only_, "Only the solutions and mistakes whose name starts with this", "NAME"},
         {"--export", &export_, "Mark nothing, but write each one's source to DIR/NAME", "DIR"},
         jobsOption(jobs_)}};
  }

  ExitCode run() override {
    const Course course = Course::open(course_, assignment_);
    const Marker marker(assignment_, course.rubricFile, Profile::Check);
    if (const std::string warning = marker.unlistedChecks(); !warning.empty())
      Progress().say(warning);
    const std::uint64_t seed = seed_.value_or(course.seed);
    const CalibrationSet set = CalibrationSet::load(marker.assignment());
    std::vector<Entry> entries = chosenFrom(set, seed);
    if (!export_.empty()) return exportSources(entries);

    markAll(entries, marker, {seed, course.seedIsSecret && !seed_});
    Fairness fairness(marker.assignment());
    for (const Entry& entry : entries) {
      for (const Result& result : entry.results) {
        entry.mistake != nullptr ? fairness.add(*entry.mistake, *entry.valid, result)
                                 : fairness.add(*entry.valid, result);
      }
    }
    fmt::print("{}", fairness.report());
    return fairness.everyMarkIsRight() ? Success : FellShort;
  }

 private:
  /// A valid solution, or a mistake with the valid solution that it was made in.
  struct Entry {
    const ValidSolution* valid;
    const Mistake* mistake;
    std::vector<Result> results;  ///< one for each seed

    const std::string& name() const { return mistake != nullptr ? mistake->name : valid->name; }
    const Solution& solution() const {
      return mistake != nullptr ? mistake->solution : valid->solution;
    }
  };

  std::vector<Entry> chosenFrom(const CalibrationSet& set, std::uint64_t seed) const {
    const auto room = [](int seeds) {
      return std::vector<Result>(static_cast<std::size_t>(seeds));
    };
    std::vector<Entry> entries;
    for (const Mistake& mistake : set.mistakes) {
      if (mistake.name.starts_with(only_))
        entries.push_back({set.findValid(mistake.parent), &mistake, room(mistakeSeeds_)});
    }
    if (sample_ > 0 && sample_ < std::ssize(entries)) {
      Random(seed, "sample").shuffle(entries);
      entries.erase(entries.begin() + sample_, entries.end());
    }
    for (const ValidSolution& valid : set.valid) {
      const int seeds =
          &valid == set.valid.data() ? std::max(referenceSeeds_, validSeeds_) : validSeeds_;
      if (valid.name.starts_with(only_)) entries.push_back({&valid, nullptr, room(seeds)});
    }
    if (entries.empty())
      throw InputError(fmt::format("no name in the calibration set starts with '{}'", only_));
    return entries;
  }

  void markAll(std::vector<Entry>& entries, const Marker& marker,
               const MarkingOptions& first) const {
    std::vector<std::pair<Entry*, std::size_t>> runs;
    for (Entry& entry : entries) {
      for (std::size_t n = 0; n < entry.results.size(); ++n) runs.emplace_back(&entry, n);
    }
    Progress progress;
    std::atomic<std::size_t> done = 0;
    inParallel(runs.size(), jobs_, [&](std::size_t i) {
      const auto [entry, n] = runs[i];
      progress.show("marking " + entry->name(), done++, runs.size());
      Progress quiet(false);
      const Build build = marker.builder().build(entry->solution(), 1, quiet);
      if (!build.errors.empty())
        throw InputError(entry->name() + " does not compile: " + build.errors[0].message);
      MarkingOptions options = first;
      options.seed += n;
      const Result& result = entry->results[n] =
          marker.mark(entry->solution(), build, options, quiet);
      for (const CheckResult& check : result.checks) {
        if (check.status == CheckStatus::GraderFault)
          throw std::runtime_error(check.id + ": " + check.message);
      }
    });
  }

  ExitCode exportSources(const std::vector<Entry>& entries) const {
    for (const Entry& entry : entries) {
      for (const auto& [path, content] : entry.solution().files)
        writeFile(fs::path(export_) / entry.name() / path, content);
    }
    fmt::print("Wrote {} solutions to {}.\n", entries.size(), export_);
    return Success;
  }

  std::string assignment_ = defaultAssignment;
  std::string course_;
  std::optional<std::uint64_t> seed_;
  int validSeeds_ = 1;
  int referenceSeeds_ = 1;
  int mistakeSeeds_ = 1;
  int sample_ = 0;
  std::string only_;
  std::string export_;
  int jobs_ = coreCount();
};

const bool calibrateRegistered = registerSubcommand<CalibrateCommand>();

}  // namespace
}  // namespace tumble
