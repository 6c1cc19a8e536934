#include "grader/marking/marker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "base/input/input_error.hpp"
#include "base/input/nearest_word.hpp"
#include "grader/marking/blame.hpp"
#include "grader/marking/catalogue.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"
#include "grader/worker/local_connection.hpp"
#include "grader/worker/worker_connection.hpp"

namespace tumble {
namespace {

/// The running of checks on one build.
class Sitting {
 public:
  Sitting(const Marker& marker, const Build& build, const MarkingOptions& options)
      : marker_(marker), build_(build), options_(options) {}

  /// Runs those of `ids` that have not been run yet.
  void run(std::vector<std::string> ids, Progress& progress) {
    std::erase_if(ids, [&](const std::string& id) { return attempts_.contains(id); });
    // The slow ones go first, so that no core waits long for another at the end.
    std::stable_partition(ids.begin(), ids.end(), [&](const auto& id) { return isMotion(id); });
    std::vector<Attempt> attempts(ids.size());
    std::atomic<std::size_t> done = 0;
    inParallel(ids.size(), options_.inProcess ? 1 : options_.jobs, [&](std::size_t i) {
      progress.show("checking " + ids[i], done, ids.size());
      attempts[i] = attempt(ids[i], build_.library);
      ++done;
    });
    for (std::size_t i = 0; i < ids.size(); ++i) attempts_[ids[i]] = attempts[i];
  }

  /// Whether no other check could change a verdict.
  bool isSettled() const {
    return std::all_of(attempts_.begin(), attempts_.end(), [&](const auto& entry) {
      return entry.second.status == CheckStatus::Passed &&
             !marker_.assignment().taskOf(entry.first).noStub;
    });
  }

  std::map<std::string, CheckResult> verdicts() const {
    Retry retry;
    if (!options_.inProcess && exists(marker_.assignment().referenceFolder())) {
      retry = [this](const std::string& id, const std::vector<std::string>& files) {
        return attempt(id, marker_.builder().withStandIns(build_, files));
      };
    }
    return assignBlame(marker_.assignment(), attempts_, retry, options_.jobs);
  }

  bool ranScene(const std::string& id) const {
    return attempts_.at(id).exhibit.scene && attempts_.at(id).stubs.empty();
  }

  Attempt attempt(const std::string& id, const std::filesystem::path& library) const {
    if (options_.inProcess) {
      LocalConnection connection(library);
      return attemptCheck(marker_.assignment(), id, options_.seed, connection);
    }
    const Rubric& rubric = marker_.rubric();
    Limits limits{isMotion(id) ? rubric.motionCpuSeconds : rubric.checkCpuSeconds, rubric.megabytes,
                  marker_.builder().confinement()};
    // A sanitizer is several times slower, and reserves terabytes that it never touches.
    if (marker_.builder().profile() == Profile::Sanitize) limits = {5 * limits.cpuSeconds, 0};
    WorkerConnection connection({library, limits, marker_.builder().toolchain().workerEnvironment});
    return attemptCheck(marker_.assignment(), id, options_.seed, connection);
  }

 private:
  bool isMotion(const std::string& id) const {
    return findCheck(marker_.assignment().name, id)->isMotion;
  }

  const Marker& marker_;
  const Build& build_;
  const MarkingOptions& options_;
  std::map<std::string, Attempt> attempts_;
};

/// The ids of the checks that can be run here and that `wanted` accepts.
template <class Wanted>
std::vector<std::string> runnableChecks(const Marker& marker, const Wanted& wanted) {
  std::vector<std::string> ids;
  for (const RubricItem& item : marker.rubric().items) {
    const bool runnable = findCheck(marker.assignment().name, item.check) != nullptr;
    if (runnable && wanted(item.check)) ids.push_back(item.check);
  }
  return ids;
}

/// The checks of the tasks that `ids` build on, and of their own parts.
std::vector<std::string> checksBehind(const Marker& marker, const std::vector<std::string>& ids) {
  const Assignment& assignment = marker.assignment();
  return runnableChecks(marker, [&](const std::string& other) {
    const Task& task = assignment.taskOf(other);
    return std::any_of(ids.begin(), ids.end(), [&](const std::string& id) {
      return assignment.taskOf(id).needs.contains(task.id) ||
             (partOf(id) == partOf(other) && !task.isDemonstration());
    });
  });
}

std::string placeOf(const Task& task, const Solution& solution) {
  std::string section = "handout section " + task.section;
  if (!solution.files.contains(task.file)) return section;
  return printable((solution.folder / task.file).lexically_normal().string()) + ", " + section;
}

std::string replayOf(const RubricItem& item, const MarkingOptions& options) {
  if (!options.seedIsSecret) {
    return fmt::format("tumble check{} --only {} --seed {}", options.replayFlags, item.check,
                       options.seed);
  }
  const std::string task = item.check.substr(0, item.check.rfind('.'));
  return fmt::format("tumble check{} --only {}", options.replayFlags,
                     item.hidden ? task : item.check);
}

/// A student's kit cannot run a hidden check.
std::string viewingOf(const RubricItem& item, const MarkingOptions& options) {
  if (item.hidden && options.seedIsSecret) return {};
  return fmt::format("tumble view{} --check {}{}", options.viewFlags, item.check,
                     options.seedIsSecret ? "" : fmt::format(" --seed {}", options.seed));
}

/// A check that met a stub may have done so because a file was left out.
void explainStub(CheckResult& check, const Assignment& assignment, const Build& build) {
  std::vector<std::string> tasks = check.blockedBy;
  if (check.status == CheckStatus::NotAttempted) tasks.push_back(check.task);
  for (const CompileError& error : build.errors) {
    const bool holdsTask = std::any_of(tasks.begin(), tasks.end(), [&](const std::string& id) {
      return assignment.findTask(id)->file == error.file;
    });
    if (holdsTask) check.message = printable(error.file) + " does not compile:\n" + error.message;
  }
}

SubmissionStatus statusOf(const Result& result) {
  const auto any = [&](auto test) {
    return std::any_of(result.checks.begin(), result.checks.end(), test);
  };
  if (any([](const auto& check) { return check.status == CheckStatus::GraderFault; })) {
    return SubmissionStatus::GraderFault;
  }
  const bool judged = any(
      [](const auto& check) { return check.status == CheckStatus::Passed || check.fellShort(); });
  return judged || result.compileErrors.empty() ? SubmissionStatus::Graded
                                                : SubmissionStatus::CompileError;
}

void noteHiddenPoints(const Marker& marker, const std::string& only, Result& result) {
  for (const RubricItem& item : marker.rubric().items) {
    const bool absent = findCheck(marker.assignment().name, item.check) == nullptr;
    if (absent && item.check.starts_with(only) && result.attempts(partOf(item.check))) {
      result.unseenPoints += item.points;
    }
  }
  if (result.unseenPoints == 0 || result.score >= result.maxScore) return;
  result.notes.push_back(
      fmt::format("This counts the visible checks only. When your work is graded, hidden ones can "
                  "add {} in the parts attempted.",
                  showPoints(result.unseenPoints)));
  if (only.empty() && result.score >= marker.rubric().cap - result.unseenPoints) {
    result.notes.emplace_back("With those, this is enough for full marks. Next: tumble pack");
  }
}

}  // namespace

Marker::Marker(const std::string& assignment, const std::filesystem::path& rubricFile,
               Profile profile, Confinement confinement)
    : assignment_(Assignment::load(assignment)),
      rubric_(
          Rubric::read(rubricFile.empty() ? assignment_.graderFolder() / "rubric.toml" : rubricFile,
                       assignment_, checkIds(assignment))),
      builder_(assignment_, profile, confinement) {}

Attempt Marker::attempt(const std::string& id, const Build& build,
                        const MarkingOptions& options) const {
  if (findCheck(assignment_.name, id) == nullptr) {
    throw InputError(fmt::format("there is no check '{}'; the nearest is '{}'", id,
                                 nearestWord(id, checkIds(assignment_.name))));
  }
  return Sitting(*this, build, options).attempt(id, build.library);
}

Result Marker::mark(const Solution& solution, const Build& build, const MarkingOptions& options,
                    Progress& progress) const {
  const std::vector<std::string> ids =
      runnableChecks(*this, [&](const std::string& id) { return id.starts_with(options.only); });
  const auto isAskedFor = [&](const RubricItem& item) {
    return item.check.starts_with(options.only);
  };
  if (ids.empty() && std::ranges::any_of(rubric_.items, isAskedFor)) {
    throw InputError(fmt::format("'{}' is hidden: it runs only in grading", options.only));
  }
  if (ids.empty()) {
    throw InputError(fmt::format("no check's id starts with '{}'; the nearest is '{}'",
                                 options.only,
                                 nearestWord(options.only, checkIds(assignment_.name))));
  }
  Sitting sitting(*this, build, options);
  sitting.run(ids, progress);
  // In this process a debugger is watching, and it should meet only the checks that were asked for.
  if (!sitting.isSettled() && !options.inProcess) sitting.run(checksBehind(*this, ids), progress);
  const std::map<std::string, CheckResult> verdicts = sitting.verdicts();

  Result result;
  result.assignment = assignment_.name;
  for (const RubricItem& item : rubric_.items) {
    if (std::find(ids.begin(), ids.end(), item.check) == ids.end()) continue;
    CheckResult check = verdicts.at(item.check);
    check.hidden = item.hidden;
    check.maxScore = item.points;
    check.score = check.status == CheckStatus::Passed ? item.points : 0;
    check.place = placeOf(assignment_.taskOf(item.check), solution);
    check.again = replayOf(item, options);
    if (check.status != CheckStatus::Passed && sitting.ranScene(item.check)) {
      check.watch = viewingOf(item, options);
    }
    explainStub(check, assignment_, build);
    result.checks.push_back(check);
  }
  for (const CompileError& error : build.errors) result.compileErrors.push_back(error.message);
  result.notes = solution.notes;
  for (const std::string& place : leftoverStubs(solution)) {
    result.notes.push_back(
        printable(place) +
        " still calls notAttempted. Delete that line once the function is written.");
  }
  result.status = statusOf(result);
  result.provenance = {solution.hash(), rubric_.hash, tumbleVersion(), builder_.toolchain().version,
                       options.seedIsSecret ? std::nullopt : std::optional(options.seed)};
  result.addUp(rubric_.cap);
  noteHiddenPoints(*this, options.only, result);
  return result;
}

}  // namespace tumble
