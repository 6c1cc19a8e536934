#include "grader/engine/marks/sitting.hpp"

#include "grader/engine/findings/inquiry.hpp"
#include "grader/engine/marks/blame.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/system/parallel.hpp"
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

void Sitting::run(std::vector<std::string> ids, Progress& progress) {
  std::erase_if(ids, [&](const std::string& id) { return attempts_.contains(id); });
  // Demonstrations are slow, and go first, so that no core waits long for another at the end.
  std::stable_partition(ids.begin(), ids.end(), [&](const auto& id) {
    return marker_.assignment().taskOf(id).isDemonstration();
  });
  std::atomic<std::size_t> done = 0;
  inParallel(ids.size(), options_.inProcess ? 1 : options_.jobs, [&](std::size_t i) {
    if (failsToStart_) return;
    progress.show("checking " + ids[i], done, ids.size());
    Attempt outcome = attempt(ids[i], build_.library);
    if (outcome.atStart) failsToStart_ = true;
    const std::lock_guard lock(mutex_);
    attempts_[ids[i]] = std::move(outcome);
    ++done;
  });
}

bool Sitting::isSettled() const {
  return std::ranges::all_of(attempts_, [&](const auto& entry) {
    const Task& task = marker_.assignment().taskOf(entry.first);
    return entry.second.status == CheckStatus::Passed && !task.noStub && !task.isDemonstration();
  });
}

std::map<std::string, CheckResult> Sitting::verdicts() {
  Retry again;
  if (!options_.inProcess && exists(marker_.assignment().referenceFolder())) {
    again = [this](const std::string& id, const std::vector<std::string>& files) {
      std::unique_lock lock(mutex_);
      if (retries_[id].contains(files)) return retries_[id].at(files).outcome;
      std::filesystem::path& library = libraries_[files];
      if (library.empty()) library = marker_.builder().withStandIns(build_, files);
      if (library == build_.library) return attempts_.at(id);
      lock.unlock();
      Attempt outcome = attempt(id, library);
      lock.lock();
      retries_[id][files] = {library, outcome};
      return outcome;
    };
  }
  std::set<std::string> uncompiled;
  for (CompileError& error : build_.losses()) uncompiled.merge(error.taskFiles);
  auto verdicts = assignBlame(marker_.assignment(), attempts_, again, options_.jobs, uncompiled);
  // A retry that only asks who is to blame may have met it, and then no verdict shows it yet.
  for (auto& [id, check] : verdicts) {
    if (!machineFault_ || check.status == CheckStatus::Passed) continue;
    check.status = CheckStatus::GraderFault;
    check.message = machineFault_->message;
  }
  return verdicts;
}

void Sitting::explain(const std::vector<std::string>& ids,
                      std::map<std::string, CheckResult>& verdicts, Progress& progress) const {
  // A student mends one thing at a time, so later failures get less work.
  constexpr std::size_t mostThorough = 6;
  const Assignment& assignment = marker_.assignment();
  std::vector<Inquiry> inquiries;
  for (const std::string& id : ids) {
    const CheckResult& check = verdicts.at(id);
    if (check.status != CheckStatus::Failed && check.status != CheckStatus::Crashed) continue;
    inquiries.push_back({id, {}, check.cause, inquiries.size() < mostThorough});
    // Those of its own task come first, as the work may not last for all.
    std::vector<std::string>& others = inquiries.back().otherChecks;
    for (const auto& [other, attempt] : attempts_) {
      const Task& task = assignment.taskOf(other);
      const bool isQuick = !attempt.exhibit.scene && attempt.stubs.empty() &&
                           attempt.status != CheckStatus::TimedOut;
      if (other == id || !isQuick || task.file != assignment.taskOf(id).file) continue;
      others.insert(task.id == check.task ? others.begin() : others.end(), other);
    }
  }
  inParallel(inquiries.size(), options_.jobs, [&](std::size_t i) {
    CheckResult& check = verdicts.at(inquiries[i].check);
    progress.show("probing " + check.id, i, inquiries.size());
    WorkerSetup setup = marker_.workerFor(build_, marker_.rubric().checkCpuSeconds);
    // The verdict may be that of a run in which other code stood in.
    if (check.message != attempts_.at(check.id).message && retries_.contains(check.id)) {
      for (const auto& [files, retry] : retries_.at(check.id)) {
        if (retry.outcome.message == check.message) setup.library = retry.library;
      }
    }
    Explanation explanation = inquire(assignment, inquiries[i], setup);
    check.findings = std::move(explanation.findings);
    if (!explanation.causeStands) check.cause = check.hint = "";
  });
  // A slip that has its hint can look like another slip in the task's later checks.
  std::map<std::string, std::string> firstCauses;
  for (const std::string& id : ids) {
    CheckResult& check = verdicts.at(id);
    if (check.cause.empty()) continue;
    if (firstCauses.try_emplace(check.task, check.cause).first->second != check.cause)
      check.cause = check.hint = "";
  }
}

Attempt Sitting::attempt(const std::string& id, const std::filesystem::path& library) try {
  if (const std::lock_guard lock(mutex_); machineFault_) return *machineFault_;
  WorkerSetup setup = marker_.workerFor(build_, marker_.rubric().checkCpuSeconds);
  setup.library = library;
  const auto on = [&](Connection&& connection) {
    return attemptCheck(marker_.assignment(), id, options_.seed, connection);
  };
  return despiteTheMachine([&] {
    return options_.inProcess ? on(LocalConnection(library)) : on(WorkerConnection(setup));
  });
} catch (const MachineFault& fault) {
  const std::lock_guard lock(mutex_);
  return machineFault_.emplace(Attempt{CheckStatus::GraderFault, fault.what()});
}

CheckStatus Sitting::leaveOutUnfitFile(const Solution& solution, BuildVariant& variant) const {
  // A file is left out before those whose helpers it uses, as it would go with them.
  std::vector<CompiledFile> units = build_.units;
  std::ranges::stable_sort(
      units, {}, [&](const CompiledFile& unit) { return build_.helpers.at(unit.file).empty(); });

  // It fails without the first `failing` files, and starts without the first `starting`.
  std::optional<SolutionFault> fault = faultAtStart(marker_, build_);
  if (!fault || units.empty())
    throw MachineFault("the solution starts at some times, but not at others");
  std::size_t failing = 0;
  for (std::size_t starting = units.size(); starting - failing > 1;) {
    const std::size_t middle = (failing + starting) / 2;
    BuildVariant without = variant;
    for (std::size_t i = 0; i < middle; ++i) without.unfit.push_back({units[i].file, ""});
    Progress quiet(false);
    Build fewer = marker_.builder().build(solution, 1, quiet, without);
    fewer.hangs = build_.hangs;
    const std::optional<SolutionFault> found = faultAtStart(marker_, fewer);
    (found ? failing : starting) = middle;
    if (found) fault = found;
  }
  const std::string& file = units[failing].file;
  variant.unfit.push_back(
      {file,
       printable(file) + " was left out. In making its global variables, it " + fault->what()});
  return fault->kind == SolutionFault::Kind::TimedOut ? CheckStatus::TimedOut
                                                      : CheckStatus::Crashed;
}

}  // namespace tumble
