#include "grader/engine/marks/blame.hpp"

#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Verdicts = std::map<std::string, CheckResult>;
using Ids = std::vector<std::string>;

/// A stub in the check's own file means "not attempted". One in another file blocks it.
void blameStubs(const Assignment& assignment, const Attempt& attempt, CheckResult& check) {
  check.message = "not attempted";
  for (const std::string& id : attempt.stubs) {
    const Task* stub = assignment.findTask(id);
    if (stub == nullptr || stub->file == assignment.taskOf(check.id).file) return;
  }
  check.blockedBy = attempt.stubs;
  check.status = CheckStatus::Blocked;
  check.waiting = true;
  check.message = fmt::format("first write {}", join(check.blockedBy, ", "));
}

CheckResult atFaceValue(const Assignment& assignment, const std::string& id,
                        const Attempt& attempt) {
  CheckResult check{id, assignment.taskOf(id).id, attempt.status};
  check.message = attempt.message;
  check.cause = attempt.cause;
  if (!check.cause.empty()) check.hint = assignment.hints.at(check.cause);
  check.output = attempt.output;
  check.strain = attempt.strain;
  if (attempt.stubs.empty()) check.plots = attempt.exhibit.plots;
  if (!attempt.stubs.empty()) blameStubs(assignment, attempt, check);
  return check;
}

CheckResult blockedBy(CheckResult check, const Ids& culprits) {
  check.status = CheckStatus::Blocked;
  check.blockedBy = culprits;
  check.message =
      trimmed(fmt::format("this builds on {}, which may be the cause, so fix that first\n{}",
                          join(culprits, " and "), check.message));
  check.cause = check.hint = "";
  return check;
}

/// What is known to be wrong so far, by task.
struct Faults {
  std::set<std::string> proven;      ///< a check of the task fell short
  std::set<std::string> uncompiled;  ///< it is written, in a file that does not compile
  std::set<std::string> unsound;     ///< those, and any other with a check that has not passed

  bool isSlip(const std::string& task) const {
    return proven.contains(task) || uncompiled.contains(task);
  }
};

/// Looks again at one check that has not passed.
struct Appeal {
  const Assignment& assignment;
  const CheckResult& check;
  const Task& task;
  const Attempt& first;
  const Faults& faults;
  const Retry& retry;

  CheckResult verdict() const {
    const auto isWritten = [&](const std::string& stub) {
      return faults.uncompiled.contains(stub) && mayStandIn(*assignment.findTask(stub));
    };
    // A run that meets one stub may list others that it would not have missed.
    if (!first.stubs.empty() && std::ranges::none_of(first.stubs, isWritten)) return check;
    if (!retry) return unresolved(check);

    // First the tasks that are known to be wrong. A solution may keep state of its own that those
    // stand-ins know nothing of, so after that it is all that the check builds on.
    CheckResult latest = check;
    Ids tried;
    for (const Ids& files : {filesToReplace(false), filesToReplace(true)}) {
      if (files == tried) continue;
      tried = files;
      const Attempt again = retry(check.id, files);
      const bool unchanged = again.status != CheckStatus::Passed && again.message == latest.message;
      if (unchanged) return isInseparable() ? unresolved(latest) : latest;
      latest = atFaceValue(assignment, check.id, again);
      latest.standIns = slipsIn(files);
      if (!latest.fellShort()) return latest;
      // The fault is this task's own if a known mistake now explains the numbers.
      if (!latest.cause.empty() && !isInseparable()) return latest;
    }
    if (first.stubs.empty()) return unresolved(check);
    // The first run met a stub, so the latest is the only evidence.
    return isInseparable() ? unresolved(latest) : latest;
  }

  bool buildsOn(const Task& other) const {
    return task.needs.contains(other.id) || first.entangled.contains(other.id);
  }

  bool mayStandIn(const Task& other) const {
    if (other.isDemonstration() || other.id == task.id) return false;
    const bool inAnotherPart = partOf(assignment.ownerOf(other.file)->id) != partOf(task.id);
    if (task.isDemonstration()) {
      // It shows its own part's work, even where that is done in a file of another part's.
      return inAnotherPart && std::ranges::none_of(assignment.tasks, [&](const Task& own) {
               return own.file == other.file && partOf(own.id) == partOf(task.id) &&
                      faults.proven.contains(own.id);
             });
    }
    const bool entangled = first.entangled.contains(other.id);
    if (other.file != task.file && !entangled) return true;
    // This marks the reference instead of the student. It is done only where the check cannot see
    // past a slip that another part has been charged for.
    return task.noStub && inAnotherPart && partOf(other.id) != partOf(task.id) &&
           ((entangled && faults.proven.contains(other.id)) ||
            faults.uncompiled.contains(other.id));
  }

  /// Any hook may call any other, so every slip is replaced that is not built on this task.
  Ids filesToReplace(bool allThatItNeeds) const {
    bool anySlip = false;
    bool neededPartIsAtFault = false;
    std::set<std::string> files;
    for (const Task& other : assignment.tasks) {
      const bool isMet = std::ranges::count(first.stubs, other.id) > 0;
      if (other.needs.contains(task.id) && !isMet) continue;
      const auto inItsPart = [&](const std::string& id) { return partOf(id) == partOf(other.id); };
      neededPartIsAtFault |= faults.isSlip(other.id) &&
                             std::ranges::any_of(task.needs, inItsPart) &&
                             (mayStandIn(other) || !inItsPart(task.id));
      if (!mayStandIn(other)) continue;
      anySlip |= faults.isSlip(other.id);
      const bool isGiven = std::ranges::count(assignment.given, other.file) > 0;
      const bool isNeeded = task.needs.contains(other.id) && !isGiven &&
                            (allThatItNeeds || faults.unsound.contains(other.id));
      if (faults.isSlip(other.id) || isNeeded) files.insert(other.file);
    }
    const bool warranted = anySlip || (allThatItNeeds && neededPartIsAtFault);
    return warranted ? Ids(files.begin(), files.end()) : Ids();
  }

  /// Those that it is known to build on or, if there are none, the rest.
  Ids slipsIn(const Ids& files) const {
    Ids needed;
    Ids others;
    for (const Task& other : assignment.tasks) {
      if (std::ranges::count(files, other.file) == 0 || !faults.isSlip(other.id)) continue;
      (buildsOn(other) ? needed : others).push_back(other.id);
    }
    return needed.empty() ? others : needed;
  }

  /// Whether it builds on a slip for which nothing may stand in.
  bool isInseparable() const {
    return std::ranges::any_of(assignment.tasks, [&](const Task& other) {
      return buildsOn(other) && faults.proven.contains(other.id) && !mayStandIn(other);
    });
  }

  /// A failure that may be due to the tasks that it builds on is blocked by them.
  CheckResult unresolved(const CheckResult& failure) const {
    Ids culprits;
    for (const Task& other : assignment.tasks) {
      if (buildsOn(other) && faults.proven.contains(other.id)) culprits.push_back(other.id);
    }
    return culprits.empty() || !failure.fellShort() ? failure : blockedBy(failure, culprits);
  }
};

/// Keeps the blame on other tasks only as far as standing in for them cures the failure. Blocked or
/// failed, the check earns nothing, so this changes no mark.
CheckResult withBlameTested(const Assignment& assignment, const CheckResult& check,
                            const Faults& faults, const Retry& retry) {
  const auto with = [&](const Ids& tasks) {
    std::set<std::string> files;
    for (const std::string& id : tasks) files.insert(assignment.findTask(id)->file);
    files.erase("");
    return retry(check.id, {files.begin(), files.end()});
  };
  const auto cures = [&](const Ids& tasks) { return with(tasks).status == CheckStatus::Passed; };
  const Task& task = assignment.taskOf(check.id);
  // A file is replaced whole, so two tasks in one cannot be told apart.
  const auto sharesItsFile = [&](const std::string& id) {
    return assignment.findTask(id)->file == task.file;
  };
  if (std::ranges::any_of(check.blockedBy, sharesItsFile)) return check;
  Ids culprits = check.blockedBy;
  if (!cures(culprits)) {
    // Any hook may call any other.
    Ids all;
    for (const Task& other : assignment.tasks) {
      if (faults.isSlip(other.id) && !sharesItsFile(other.id) && !other.isDemonstration())
        all.push_back(other.id);
    }
    const Attempt rest = with(all);
    if (rest.status != CheckStatus::Passed) {
      // The stand-ins know nothing of any state that the solution keeps for itself.
      Ids needed(task.needs.begin(), task.needs.end());
      std::erase_if(needed, sharesItsFile);
      CheckResult own = atFaceValue(assignment, check.id, rest);
      if (!check.message.ends_with(own.message)) own.standIns = all;
      return own.fellShort() && !cures(needed) ? own : check;
    }
    culprits = all;
  }
  for (std::size_t i = culprits.size(); i-- > 0 && culprits.size() > 1;) {
    Ids fewer = culprits;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (cures(fewer)) culprits = fewer;
  }
  CheckResult blamed = check;
  blamed.message.erase(0, std::min(blamed.message.find('\n'), blamed.message.size()));
  blamed.message.insert(0, fmt::format("it passes with correct code for {}, so fix that first",
                                       join(culprits, " and ")));
  blamed.blockedBy = culprits;
  return blamed;
}

Faults faultsIn(const Assignment& assignment, const Verdicts& verdicts,
                const std::map<std::string, Attempt>& attempts,
                const std::set<std::string>& uncompiledFiles) {
  Faults faults;
  for (const auto& [id, check] : verdicts) {
    if (check.fellShort()) faults.proven.insert(check.task);
    if (check.status != CheckStatus::Passed) faults.unsound.insert(check.task);
    for (const std::string& stub : attempts.at(id).stubs) {
      const Task* task = assignment.findTask(stub);
      if (task != nullptr && uncompiledFiles.contains(task->file)) faults.uncompiled.insert(stub);
    }
  }
  return faults;
}

bool hasRun(const CheckResult& check) {
  return check.status != CheckStatus::NotAttempted && !check.waiting;
}

/// A task that asks for no new code, and a demonstration, count only beside right work of their
/// part. Otherwise empty functions, or the code of other parts, could earn their points.
void withholdUnearned(const Assignment& assignment, const Task& task, Verdicts& verdicts) {
  const auto lacking = [&](const auto& isAmong) {
    std::set<std::string> tasks;
    for (const auto& [id, check] : verdicts) {
      if (!isAmong(assignment.taskOf(id))) continue;
      if (check.status == CheckStatus::Passed) return Ids();
      tasks.insert(check.task);
    }
    return Ids(tasks.begin(), tasks.end());
  };
  Ids missing = lacking([&](const Task& other) {
    return partOf(other.id) == partOf(task.id) && !other.noStub && !other.isDemonstration();
  });
  for (const std::string& shown : task.shows) {
    if (missing.empty()) missing = lacking([&](const Task& other) { return other.id == shown; });
  }
  const bool unwritten = std::ranges::none_of(verdicts, [&](const auto& entry) {
    return std::ranges::count(missing, entry.second.task) > 0 && hasRun(entry.second);
  });
  for (auto& [id, check] : verdicts) {
    if (check.task != task.id || missing.empty() || check.status != CheckStatus::Passed) continue;
    const Attempt waiting{.status = CheckStatus::NotAttempted, .stubs = missing};
    check = unwritten ? atFaceValue(assignment, id, waiting) : blockedBy(check, missing);
  }
}

/// In a part where no code of the student's ran at all, nothing is blocked: it is not attempted.
void clearUntouchedPart(const Part& part, Verdicts& verdicts) {
  const bool touched = std::ranges::any_of(verdicts, [&](const auto& entry) {
    return partOf(entry.first) == part.id && hasRun(entry.second);
  });
  for (auto& [id, check] : verdicts) {
    if (touched || partOf(id) != part.id || !check.waiting) continue;
    check.status = CheckStatus::NotAttempted;
    check.waiting = false;
    check.message = "not attempted: " + check.message;
    check.blockedBy.clear();
  }
}

}  // namespace

Verdicts assignBlame(const Assignment& assignment, const std::map<std::string, Attempt>& attempts,
                     const Retry& retry, int jobs, const std::set<std::string>& uncompiled) {
  Verdicts verdicts;
  for (const auto& [id, attempt] : attempts) verdicts[id] = atFaceValue(assignment, id, attempt);

  // Tasks come after those that they need, so each is judged on settled verdicts.
  for (const Task& task : assignment.tasks) {
    std::vector<CheckResult*> failures;
    for (auto& [id, check] : verdicts) {
      const bool metStub = !attempts.at(id).stubs.empty();
      if (check.task == task.id && (check.fellShort() || metStub)) failures.push_back(&check);
    }
    if (failures.empty()) continue;
    const Faults faults = faultsIn(assignment, verdicts, attempts, uncompiled);
    inParallel(failures.size(), jobs, [&](std::size_t i) {
      CheckResult& check = *failures[i];
      check = Appeal{assignment, check, task, attempts.at(check.id), faults, retry}.verdict();
    });
  }
  std::vector<CheckResult*> blocked;
  for (auto& [id, check] : verdicts) {
    // A hang would take its time again in each try.
    const bool canTell = retry && attempts.at(id).status != CheckStatus::TimedOut;
    if (canTell && check.status == CheckStatus::Blocked && !check.waiting)
      blocked.push_back(&check);
  }
  const Faults faults = faultsIn(assignment, verdicts, attempts, uncompiled);
  inParallel(blocked.size(), jobs, [&](std::size_t i) {
    *blocked[i] = withBlameTested(assignment, *blocked[i], faults, retry);
  });
  for (const Task& task : assignment.tasks) {
    if (task.noStub || task.isDemonstration()) withholdUnearned(assignment, task, verdicts);
  }
  for (const Part& part : assignment.parts) clearUntouchedPart(part, verdicts);
  return verdicts;
}

}  // namespace tumble
