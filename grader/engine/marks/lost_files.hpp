// Tells a stub that the student left from one that took the place of a file that was left out.
#pragma once

#include "grader/engine/compile/builder.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

/// A check that met `stubs` may have done so because a file was left out. Its own checks take the
/// status that an unfit file came to.
void explainStub(CheckResult& check, const std::vector<std::string>& stubs,
                 const Assignment& assignment, const Build& build,
                 const std::map<std::string, CheckStatus>& unfit);

}  // namespace tumble
