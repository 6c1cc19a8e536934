// Settles which file's definition counts, where several files of a solution define one thing.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/engine/compile/solution.hpp"
#include "grader/engine/compile/symbols.hpp"

namespace tumble {

struct CompiledFile {
  std::string file;
  std::filesystem::path object;
  Symbols symbols{};
};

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

  /// Null if no file defines the hook.
  const CompiledFile* supplierOf(const std::string& hook) const;
};

/// What is the same for every solution to an assignment.
struct HookSymbols {
  const Assignment& assignment;
  std::set<std::string> symbols;
  Confinement confinement;

  /// The stub that holds the hook, or nothing if that is not known.
  std::string fileOf(const std::string& hook) const;
  bool isStub(const CompiledFile& unit, const std::string& hook) const;
};

/// A hook is taken from its task's own file unless that has a stub; then from a file that is not
/// called a backup; then from the one with the shortest path. The work in `favourite` beats all.
Definitions chooseDefinitions(const Solution& solution, std::vector<CompiledFile> units,
                              const HookSymbols& hooks, const std::string& favourite = "");

}  // namespace tumble
