// Settles which file's definition counts, where several files of a solution define one thing.
#pragma once

#include "grader/engine/compile/solution.hpp"
#include "grader/engine/compile/symbols.hpp"

namespace tumble {

/// A file whose work was passed over for another's.
struct RivalFile {
  std::string file;
  /// It yields to a task's own file, or by its name. Otherwise the choice was a guess.
  bool isBackup = false;
};

/// By symbol, the file that it is taken from.
using Suppliers = std::map<std::string, std::string>;

struct Definitions {
  std::vector<CompiledFile> units;  ///< those that are linked
  Suppliers hooks;
  /// By file: the helpers that it uses and does not define. One that it defines is its own.
  std::map<std::string, Suppliers> helpers;
  std::vector<RivalFile> rivals;
  std::vector<std::string> notes;

  /// What the definition that counts does. A hook that no file defines is as good as a stub.
  Body bodyOf(const std::string& hook) const;
};

/// By the symbol of each hook, the stub that holds it, or nothing if that is not known.
using HookFiles = std::map<std::string, std::string>;

/// A hook is taken from its task's own file unless that has a stub; then from a file that is not
/// called a backup; then from the one with the shortest path. The work in `favourite` beats all.
Definitions chooseDefinitions(const Solution& solution, std::vector<CompiledFile> units,
                              const Assignment& assignment, const HookFiles& hooks,
                              const std::string& favourite);

}  // namespace tumble
