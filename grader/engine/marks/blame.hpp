// Charges each error once. A check can fail because of a task that it merely builds on, so a
// failure is tried again with correct code standing in for the faulty tasks before it.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/engine/marks/attempt.hpp"

namespace tumble {

/// Runs a check again, with the reference's version of the hooks in some files.
using Retry = std::function<Attempt(const std::string& id, const std::vector<std::string>& files)>;

/// A verdict, without points, for each attempt. With no `retry`, as in a student's kit, a failure
/// above a faulty task is blocked by it. The hooks of the task files in `uncompiled` seem to be
/// stubs, but are written.
std::map<std::string, CheckResult> assignBlame(const Assignment& assignment,
                                               const std::map<std::string, Attempt>& attempts,
                                               const Retry& retry, int jobs,
                                               const std::set<std::string>& uncompiled = {});

}  // namespace tumble
