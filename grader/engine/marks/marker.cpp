#include "grader/engine/marks/marker.hpp"

#include "base/input/nearest_word.hpp"
#include "grader/engine/marks/lost_files.hpp"
#include "grader/engine/marks/sitting.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Each takes as long as a submission.
constexpr std::size_t mostReadings = 6;

/// The ids of the checks that can be run here and that `wanted` accepts.
std::vector<std::string> runnableChecks(const Marker& marker, const auto& wanted) {
  std::vector<std::string> ids;
  for (const RubricItem& item : marker.rubric().items) {
    const bool runnable = findCheck(marker.assignment().name, item.check) != nullptr;
    if (runnable && wanted(item.check)) ids.push_back(item.check);
  }
  return ids;
}

/// Whether `only` names a check: by the start of its id, or by a file that holds its task.
bool isAskedFor(const std::string& id, const std::string& only, const Assignment& assignment,
                const Build& build) {
  if (id.starts_with(only)) return true;
  if (!isUnit(only)) return false;
  const std::string& stub = assignment.taskOf(id).file;
  return stub == plainName(only) || std::ranges::any_of(build.hooks, [&](const auto& written) {
           const Hook* hook = assignment.findHook(nameInSource(written.first));
           return hook != nullptr && hook->file == stub &&
                  plainName(written.second) == plainName(only);
         });
}

std::vector<std::string> checksAskedFor(const Marker& marker, const std::string& only,
                                        const Build& build) {
  const Assignment& assignment = marker.assignment();
  const auto isWanted = [&](const std::string& id) {
    return isAskedFor(id, only, assignment, build);
  };
  std::vector<std::string> ids = runnableChecks(marker, isWanted);
  if (!ids.empty()) return ids;
  if (std::ranges::any_of(marker.rubric().items, isWanted, &RubricItem::check)) {
    throw InputError("'{}' is hidden: it runs only in grading", only);
  }
  if (std::ranges::count(assignment.unasked, partOf(only)) > 0) {
    throw InputError("'{0}' is set only by a course that has add_parts = [\"{0}\"]", partOf(only));
  }
  if (!assignment.sets(only)) throw InputError("this course leaves out '{}'", partOf(only));
  if (isUnit(only)) {
    std::vector<std::string> files;
    for (const Task& task : assignment.tasks) {
      if (!task.isDemonstration() && assignment.sets(task.id)) files.push_back(task.file);
    }
    throw InputError("'{}' holds no task; the nearest file that does is '{}'", only,
                     nearestWord(plainName(only), files));
  }
  throw InputError("no check's id starts with '{}'; the nearest is '{}'", only,
                   nearestWord(only, checkIds(assignment.name)));
}

/// The checks of the tasks that `ids` may build on, and of their own parts.
std::vector<std::string> checksBehind(const Marker& marker, const std::vector<std::string>& ids) {
  const Assignment& assignment = marker.assignment();
  return runnableChecks(marker, [&](const std::string& other) {
    const Task& task = assignment.taskOf(other);
    return std::ranges::any_of(ids, [&](const std::string& id) {
      if (partOf(id) == partOf(other)) return !task.isDemonstration();
      return !task.needs.contains(assignment.taskOf(id).id);
    });
  });
}

/// The file that the task's hooks were taken from, or else its stub; and the handout's section.
std::string placeOf(const Task& task, const Solution& solution, const Build& build,
                    const Assignment& assignment) {
  std::string file;
  for (const auto& [path, content] : solution.files) {
    if (plainName(path) == task.file && (file.empty() || path.size() < file.size())) file = path;
  }
  for (const auto& [symbol, path] : build.hooks) {
    if (std::ranges::count(build.units, file, &CompiledFile::file) > 0) break;
    const Hook* hook = assignment.findHook(nameInSource(symbol));
    if (hook != nullptr && hook->file == task.file) file = path;
  }
  std::string section = "handout section " + task.section;
  if (file.empty()) return section;
  return printable((solution.folder / file).lexically_normal().string()) + ", " + section;
}

/// The commands that repeat a check and open its scene. A student's kit cannot run a hidden one.
void addCommands(CheckResult& check, const Attempt& first, const MarkingOptions& options) {
  const bool isOutOfReach = check.hidden && options.seedIsSecret;
  const std::string seed = options.seedIsSecret ? "" : fmt::format(" --seed {}", options.seed);
  const std::string& only = isOutOfReach ? check.task : check.id;
  check.again = fmt::format("tumble check{} --only {}{}", options.replayFlags, only, seed);
  const bool ranScene = first.exhibit.scene && first.stubs.empty();
  if (isOutOfReach || !ranScene || check.status == CheckStatus::Passed) return;
  check.watch = fmt::format("tumble view{} --check {}{}", options.viewFlags, check.id, seed);
}

std::vector<std::string> notesOnCode(const Solution& solution, const Build& build,
                                     const BuildVariant& variant) {
  std::vector<std::string> notes = build.notes;
  for (const CompileError& error : variant.unfit) notes.push_back(error.message);
  Solution linked;
  for (const CompiledFile& unit : build.units)
    linked.files[unit.file] = solution.files.at(unit.file);
  for (const std::string& place : leftoverStubs(linked)) {
    notes.push_back(printable(place) +
                    " still calls notAttempted. Delete that line once the function is written.");
  }
  return notes;
}

std::string takingFirst(const RivalFile& rival) {
  return "with " + printable(rival.file) + " taken first";
}

SubmissionStatus statusOf(const Result& result) {
  bool judged = false;
  for (const CheckResult& check : result.checks) {
    if (check.status == CheckStatus::GraderFault) return SubmissionStatus::GraderFault;
    judged |= check.status == CheckStatus::Passed || check.fellShort();
  }
  return judged || result.compileErrors.empty() ? SubmissionStatus::Graded
                                                : SubmissionStatus::CompileError;
}

void noteHiddenPoints(const Marker& marker, const std::string& only, const Build& build,
                      Result& result) {
  for (const RubricItem& item : marker.rubric().items) {
    const bool absent = findCheck(marker.assignment().name, item.check) == nullptr;
    if (absent && isAskedFor(item.check, only, marker.assignment(), build) &&
        result.attempts(partOf(item.check))) {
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

std::string unlistedChecks(const Assignment& assignment, const Rubric& rubric) {
  std::vector<std::string> ids = checkIds(assignment.name);
  std::erase_if(ids, [&](const std::string& id) {
    return rubric.find(id) != nullptr || !assignment.sets(id);
  });
  if (ids.empty()) return {};
  return fmt::format(
      "These checks exist, but are not run, as the rubric does not list them: {}. The assignment's "
      "own rubric is {}",
      join(ids, ", "), (assignment.graderFolder() / "rubric.toml").string());
}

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
    throw InputError("there is no check '{}'; the nearest is '{}'", id,
                     nearestWord(id, checkIds(assignment_.name)));
  }
  const RubricItem* item = rubric_.find(id);
  return Sitting(*this, build, options).attempt(item != nullptr ? item->check : id, build.library);
}

WorkerSetup Marker::workerFor(const Build& build, int cpuSeconds) const {
  WorkerSetup setup{build.library,
                    {cpuSeconds, rubric_.megabytes, builder_.compiler().confinement},
                    builder_.toolchain().workerEnvironment,
                    assignment_.quickSteps ? rubric_.checkCpuSeconds : rubric_.motionCpuSeconds,
                    build.hangs,
                    rubric_.motionCpuSeconds};
  // A sanitizer is several times slower, and reserves terabytes that it never touches.
  if (builder_.compiler().profile == Profile::Sanitize) {
    setup.limits = {5 * cpuSeconds, 0};
    setup.callSeconds *= 5;
    setup.longRunSeconds *= 5;
  }
  return setup;
}

Result Marker::mark(const Solution& solution, const Build& build, const MarkingOptions& options,
                    Progress& progress) const {
  Result marked = markOneReading(solution, build, {}, options, progress);
  if (marked.status == SubmissionStatus::GraderFault || options.inProcess) return marked;
  const bool isFaultless = marked.passedChecks().size() == marked.checks.size();
  std::size_t others = 0;
  const auto add = [&](Reading reading, const Solution& files, const BuildVariant& variant) {
    if (reading.isBackup && isFaultless) return;
    reading.tried = others++ < mostReadings;
    if (reading.tried) {
      Build other = builder_.build(files, options.jobs, progress, variant);
      other.hangs = build.hangs;
      MarkingOptions unexplained = options;
      unexplained.findings = false;
      const Result result = markOneReading(files, other, variant, unexplained, progress);
      if (result.status == SubmissionStatus::GraderFault) {
        throw MachineFault("the grader failed on " + reading.label);
      }
      reading.passed = result.passedChecks();
    }
    marked.readings.push_back(std::move(reading));
  };
  for (const Solution& rival : solution.rivals) add({rival.label, rival.isBackup}, rival, {});
  for (const RivalFile& rival : build.rivals) {
    add({takingFirst(rival), rival.isBackup}, solution, {rival.file});
  }
  return marked;
}

Result Marker::markOneReading(const Solution& solution, const Build& build, BuildVariant variant,
                              const MarkingOptions& options, Progress& progress) const {
  const std::vector<std::string> ids = checksAskedFor(*this, options.only, build);
  Build marked = build;
  std::map<std::string, CheckStatus> unfit;
  std::optional<Sitting> sitting;
  for (;;) {
    sitting.emplace(*this, marked, options).run(ids, progress);
    if (!sitting->failsToStart()) break;
    const CheckStatus status = sitting->leaveOutUnfitFile(solution, variant);
    unfit[variant.unfit.back().file] = status;
    marked = builder_.build(solution, options.jobs, progress, variant);
    marked.hangs = build.hangs;
  }
  // In this process a debugger is watching, and it should meet only the checks that were asked for.
  if (!sitting->isSettled() && !options.inProcess) sitting->run(checksBehind(*this, ids), progress);
  std::map<std::string, CheckResult> verdicts = sitting->verdicts();
  if (options.findings && !options.inProcess) sitting->explain(ids, verdicts, progress);

  Result result;
  result.assignment = assignment_.name;
  for (const RubricItem& item : rubric_.items) {
    if (std::ranges::count(ids, item.check) == 0) continue;
    CheckResult& check = result.checks.emplace_back(verdicts.at(item.check));
    check.hidden = item.hidden;
    check.maxScore = item.points;
    check.score = check.status == CheckStatus::Passed ? item.points : 0;
    check.place = placeOf(assignment_.taskOf(item.check), solution, marked, assignment_);
    addCommands(check, sitting->firstAttempt(item.check), options);
    explainStub(check, sitting->firstAttempt(item.check).stubs, assignment_, marked, unfit);
  }
  for (const CompileError& error : marked.errors) {
    if (!unfit.contains(error.file)) result.compileErrors.push_back(error.message);
  }
  for (const RivalFile& rival : marked.rivals) {
    if (!unfit.contains(rival.file)) continue;
    result.readings.push_back({.label = takingFirst(rival), .tried = false});
  }
  result.notes = solution.notes;
  result.codeNotes = notesOnCode(solution, marked, variant);
  result.notes.insert(result.notes.end(), result.codeNotes.begin(), result.codeNotes.end());
  result.status = statusOf(result);
  result.provenance = {solution.hash(), rubric_.hash, tumbleVersion(), builder_.toolchain().version,
                       options.seedIsSecret ? std::nullopt : std::optional(options.seed)};
  result.firmParts = rubric_.firmParts;
  result.addUp(rubric_.cap);
  noteHiddenPoints(*this, options.only, build, result);
  return result;
}

}  // namespace tumble
