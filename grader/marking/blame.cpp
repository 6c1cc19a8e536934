#include "grader/marking/blame.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Verdicts = std::map<std::string, CheckResult>;

CheckResult atFaceValue(const Assignment& assignment, const std::string& id,
                        const Attempt& attempt) {
  CheckResult check;
  check.id = id;
  check.task = assignment.taskOf(id).id;
  check.status = attempt.status;
  check.message = attempt.message;
  check.cause = attempt.cause;
  if (!check.cause.empty()) check.hint = assignment.hints.at(check.cause);
  check.output = attempt.output;
  check.strain = attempt.strain;
  if (attempt.stubs.empty()) check.plots = attempt.exhibit.plots;
  return check;
}

/// A stub in the check's own file means "not attempted". One in another file blocks it.
void blameStubs(const Assignment& assignment, const Attempt& attempt, CheckResult& check) {
  const Task& task = assignment.taskOf(check.id);
  for (const std::string& id : attempt.stubs) {
    const Task* stub = assignment.findTask(id);
    if (stub == nullptr || stub->file == task.file) {
      check.blockedBy.clear();
      check.message = "not attempted";
      return;
    }
    check.blockedBy.push_back(id);
  }
  check.status = CheckStatus::Blocked;
  check.message = fmt::format("first write {}", join(check.blockedBy, ", "));
}

/// In a part where no code of the student's ran at all, nothing is blocked: it is not attempted.
void clearUntouchedParts(const Assignment& assignment,
                         const std::map<std::string, Attempt>& attempts, Verdicts& verdicts) {
  for (const Part& part : assignment.parts) {
    const bool touched = std::any_of(attempts.begin(), attempts.end(), [&](const auto& entry) {
      return partOf(entry.first) == part.id && entry.second.status != CheckStatus::NotAttempted;
    });
    for (auto& [id, check] : verdicts) {
      if (touched || partOf(id) != part.id || check.status != CheckStatus::Blocked) continue;
      check.status = CheckStatus::NotAttempted;
      check.message = "not attempted: " + check.message;
      check.blockedBy.clear();
    }
  }
}

/// What is known to be wrong so far, by task.
struct Faults {
  std::set<std::string> proven;   ///< a check of the task fell short
  std::set<std::string> unclear;  ///< those, and tasks whose code failed for unclear reasons
};

Faults faultsIn(const Verdicts& verdicts, const std::map<std::string, Attempt>& attempts) {
  Faults faults;
  for (const auto& [id, check] : verdicts) {
    if (check.fellShort()) faults.proven.insert(check.task);
    const bool ran = attempts.at(id).stubs.empty();
    if (ran && check.status != CheckStatus::Passed) faults.unclear.insert(check.task);
  }
  return faults;
}

CheckResult blockedBy(CheckResult check, const std::vector<std::string>& culprits) {
  check.status = CheckStatus::Blocked;
  check.blockedBy = culprits;
  check.message = fmt::format("this builds on {}, so fix that first\n{}", join(culprits, " and "),
                              check.message);
  check.cause = check.hint = "";
  return check;
}

/// Of several faulty tasks, those whose repair makes any difference to this check; all, if none
/// does.
std::vector<std::string> thoseThatMatter(const std::vector<std::string>& culprits,
                                         const Assignment& assignment, const CheckResult& check,
                                         const Retry& retry) {
  if (culprits.size() == 1 || !retry) return culprits;
  std::vector<std::string> relevant;
  for (const std::string& id : culprits) {
    const std::string& file = assignment.findTask(id)->file;
    if (retry(check.id, {file}).message != check.message) relevant.push_back(id);
  }
  return relevant.empty() ? culprits : relevant;
}

CheckResult reconsider(const Assignment& assignment, const CheckResult& check,
                       const Attempt& attempt, const Faults& faults, const Retry& retry) {
  const Task& task = assignment.taskOf(check.id);
  std::vector<std::string> culprits;
  std::vector<std::string> standIns;
  std::vector<std::string> files;
  bool inseparable = false;
  for (const Task& other : assignment.tasks) {
    const bool entangled = attempt.entangled.contains(other.id);
    if (!(task.needs.contains(other.id) || entangled) || !faults.unclear.contains(other.id))
      continue;
    if (faults.proven.contains(other.id)) culprits.push_back(other.id);
    // Standing in for a check's own file would mark the reference instead of the student.
    if (other.file == task.file || entangled) {
      inseparable = true;
    } else {
      standIns.push_back(other.id);
      if (std::count(files.begin(), files.end(), other.file) == 0) files.push_back(other.file);
    }
  }
  if (culprits.empty()) return check;
  const auto blocked = [&] {
    return blockedBy(check, thoseThatMatter(culprits, assignment, check, retry));
  };
  if (task.isDemonstration() || !retry || files.empty()) return blocked();

  const Attempt second = retry(check.id, files);
  CheckResult retried = atFaceValue(assignment, check.id, second);
  retried.standIns = standIns;
  if (second.status == CheckStatus::Passed || second.status == CheckStatus::GraderFault) {
    return retried;
  }
  // The fault is this task's own if the stand-ins changed nothing, or a known mistake now explains
  // the numbers. Otherwise the stand-ins may just not suit how the solution keeps its state.
  const bool own = second.message == attempt.message || !second.cause.empty();
  return own && !inseparable ? retried : blocked();
}

/// Empty functions must not earn the points of a task that asks for no new code.
void withholdUnearned(const Assignment& assignment, const Part& part, Verdicts& verdicts) {
  std::set<std::string> wrong;
  for (const auto& [id, check] : verdicts) {
    const Task& task = assignment.taskOf(id);
    if (partOf(id) != part.id || task.noStub || task.isDemonstration()) continue;
    if (check.status == CheckStatus::Passed) return;
    if (check.fellShort()) wrong.insert(task.id);
  }
  for (auto& [id, check] : verdicts) {
    if (partOf(id) != part.id || wrong.empty() || check.status != CheckStatus::Passed) continue;
    if (assignment.taskOf(id).noStub) check = blockedBy(check, {wrong.begin(), wrong.end()});
  }
}

}  // namespace

Verdicts assignBlame(const Assignment& assignment, const std::map<std::string, Attempt>& attempts,
                     const Retry& retry, int jobs) {
  Verdicts verdicts;
  for (const auto& [id, attempt] : attempts) {
    CheckResult& check = verdicts[id] = atFaceValue(assignment, id, attempt);
    if (!attempt.stubs.empty()) blameStubs(assignment, attempt, check);
  }
  clearUntouchedParts(assignment, attempts, verdicts);

  // Tasks come after those that they need, so each is judged on settled verdicts.
  for (const Task& task : assignment.tasks) {
    std::vector<CheckResult*> failures;
    for (auto& [id, check] : verdicts) {
      if (check.task == task.id && check.fellShort()) failures.push_back(&check);
    }
    const Faults faults = faultsIn(verdicts, attempts);
    inParallel(failures.size(), jobs, [&](std::size_t i) {
      CheckResult& check = *failures[i];
      check = reconsider(assignment, check, attempts.at(check.id), faults, retry);
    });
  }
  for (const Part& part : assignment.parts) withholdUnearned(assignment, part, verdicts);
  return verdicts;
}

}  // namespace tumble
