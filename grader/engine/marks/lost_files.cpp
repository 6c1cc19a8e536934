#include "grader/engine/marks/lost_files.hpp"

#include <algorithm>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Whether the student has written code for the task, be it in a file that was left out. For one
/// that has no file of its own, any task of its part will do.
bool isBegun(const Task& task, const Assignment& assignment, const Build& build) {
  const auto isWritten = [&](const Task& other) {
    if (other.isDemonstration() || assignment.ownerOf(other.file) != &other) return false;
    const auto holds = [&](const CompileError& error) {
      return error.taskFiles.contains(other.file);
    };
    const auto works = [&](const auto& entry) {
      const Hook* hook = assignment.findHook(nameInSource(entry.first));
      return hook != nullptr && hook->file == other.file && build.bodyOf(entry.first) == Body::Work;
    };
    const bool isGiven = std::ranges::count(assignment.given, other.file) > 0;
    return std::ranges::any_of(build.errors, holds) ||
           (!isGiven && std::ranges::any_of(build.hooks, works));
  };
  if (!task.isDemonstration() && assignment.ownerOf(task.file) == &task) return isWritten(task);
  return std::ranges::any_of(assignment.tasks, [&](const Task& other) {
    return partOf(other.id) == partOf(task.id) && isWritten(other);
  });
}

}  // namespace

void explainStub(CheckResult& check, const std::vector<std::string>& stubs,
                 const Assignment& assignment, const Build& build,
                 const std::map<std::string, CheckStatus>& unfit) {
  const bool isOwn = check.status == CheckStatus::NotAttempted;
  if (!isOwn && !check.waiting) return;
  const auto failsToCompile = [&](const CompileError& error) {
    return !unfit.contains(error.file) &&
           std::ranges::count(build.errors, error.file, &CompileError::file) > 0;
  };
  const auto holds = [&](const CompileError& error, const std::string& id) {
    const Task* task = assignment.findTask(id);
    return task != nullptr && error.taskFiles.contains(task->file);
  };
  const auto blame = [&](const CompileError& error) {
    const bool broken = failsToCompile(error);
    check.message =
        broken ? printable(error.file) + " does not compile:\n" + error.message : error.message;
    check.uncompiled = isOwn && broken && isBegun(assignment.taskOf(check.id), assignment, build);
    if (isOwn && unfit.contains(error.file)) check.status = unfit.at(error.file);
  };
  // Where no code of a part could run, its checks wait for nothing, and only their stubs tell why.
  const auto breaker = [&](const std::string& stub) {
    return std::ranges::find_if(build.errors, [&](const auto& error) {
      return failsToCompile(error) && holds(error, stub);
    });
  };
  const auto isBroken = [&](const std::string& stub) {
    return breaker(stub) != build.errors.end();
  };
  if (isOwn && !stubs.empty() && std::ranges::all_of(stubs, isBroken) &&
      isBegun(assignment.taskOf(check.id), assignment, build)) {
    blame(*breaker(stubs.front()));
  }
  for (const CompileError& error : build.losses()) {
    const auto isHeld = [&](const std::string& id) { return holds(error, id); };
    if (isOwn ? isHeld(check.task) : std::ranges::any_of(check.blockedBy, isHeld)) blame(error);
  }
}

}  // namespace tumble
