// Hooks that a student has written, but that cannot be called. They are slips, and not stubs.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/engine/compile/definitions.hpp"

namespace tumble {

struct CompileError {
  std::string file;
  std::string message;
  /// The stubs whose hooks it holds, by their own names.
  std::set<std::string> taskFiles{};
  /// By name, the hooks that its text shows, and whether each is more than a stub there.
  std::map<std::string, bool> isWritten{};
};

/// Fills in which hooks the file holds. Of one that does not compile there is only the text to go
/// by.
void findLostHooks(CompileError& error, const std::string& source, const Assignment& assignment);

/// The source with each hook made a stub again. If the slip was in a hook, its helpers now compile.
std::string withHooksAsStubs(std::string source, const Assignment& assignment);

/// Each function that has the name of a hook that is missing, but another signature or namespace.
std::vector<CompileError> misdeclaredHooks(const Definitions& definitions,
                                           const HookSymbols& hooks);

}  // namespace tumble
