#include "grader/engine/marks/sitting.hpp"

#include <algorithm>

#include "grader/engine/marks/blame.hpp"
#include "grader/engine/worker/local_connection.hpp"
#include "grader/engine/worker/worker_connection.hpp"
#include "grader/system/parallel.hpp"

namespace tumble {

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
    again = [this](const auto& id, const auto& files) { return retry(id, files); };
  }
  std::set<std::string> uncompiled;
  for (const CompileError& error : build_.losses()) {
    uncompiled.insert(error.taskFiles.begin(), error.taskFiles.end());
  }
  auto verdicts = assignBlame(marker_.assignment(), attempts_, again, options_.jobs, uncompiled);
  // A retry that only asks who is to blame may have met it, and then no verdict shows it yet.
  for (auto& [id, check] : verdicts) {
    if (!machineFault_ || check.status == CheckStatus::Passed) continue;
    check.status = CheckStatus::GraderFault;
    check.message = machineFault_->message;
  }
  return verdicts;
}

bool Sitting::ranScene(const std::string& id) const {
  return attempts_.at(id).exhibit.scene && attempts_.at(id).stubs.empty();
}

Attempt Sitting::retry(const std::string& id, const std::vector<std::string>& files) {
  std::filesystem::path library;
  {
    const std::lock_guard lock(mutex_);
    if (!libraries_.contains(files)) {
      libraries_.emplace(files, marker_.builder().withStandIns(build_, files));
    }
    library = libraries_.at(files);
  }
  return library == build_.library ? attempts_.at(id) : attempt(id, library);
}

Attempt Sitting::attempt(const std::string& id, const std::filesystem::path& library) try {
  if (const std::lock_guard lock(mutex_); machineFault_) return *machineFault_;
  return despiteTheMachine([&] { return attemptOnce(id, library); });
} catch (const MachineFault& fault) {
  Attempt attempt;
  attempt.status = CheckStatus::GraderFault;
  attempt.message = fault.what();
  const std::lock_guard lock(mutex_);
  return machineFault_.emplace(attempt);
}

Attempt Sitting::attemptOnce(const std::string& id, const std::filesystem::path& library) const {
  if (options_.inProcess) {
    LocalConnection connection(library);
    return attemptCheck(marker_.assignment(), id, options_.seed, connection);
  }
  WorkerSetup setup = marker_.workerFor(build_, marker_.rubric().checkCpuSeconds);
  setup.library = library;
  WorkerConnection connection(setup);
  return attemptCheck(marker_.assignment(), id, options_.seed, connection);
}

}  // namespace tumble
