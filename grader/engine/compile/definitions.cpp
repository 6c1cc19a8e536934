#include "grader/engine/compile/definitions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Units = std::vector<const CompiledFile*>;

std::string listed(const std::set<std::string>& names) {
  return shortened(join({names.begin(), names.end()}, ", "), 400);
}

/// As "shape - Copy.cpp" and "shape2.cpp" are of "shape.cpp".
bool isNamedAsBackupOf(const std::string& file, const std::string& original) {
  const std::string stem = fs::path(plainName(original)).stem();
  return isCalledBackup(file) || (!stem.empty() && plainName(file).starts_with(stem));
}

struct Chooser {
  /// What a file has lost to others.
  struct Loss {
    std::set<std::string> names;
    std::set<std::string> winners;
    bool isBackup = true;
  };

  const Solution& solution;
  std::vector<CompiledFile> units;
  const Assignment& assignment;
  const HookFiles& hooks;
  const std::string& favourite;
  std::map<std::string, Units> definersOf{};  ///< by symbol, the best first
  std::map<std::string, Loss> outdone{};      ///< by file
  std::set<std::string> stubsOutdone{};
  Definitions chosen{};

  Definitions choose() {
    // This order decides between definitions that are otherwise equal.
    std::ranges::stable_sort(units, {}, [&](const CompiledFile& unit) {
      return std::tuple(isUntouched(solution.files.at(unit.file), assignment),
                        unit.file != favourite, isCalledBackup(unit.file), unit.file.size());
    });
    for (const CompiledFile& unit : units) {
      for (const auto& entry : unit.defined) definersOf[entry.first].push_back(&unit);
    }
    for (const auto& [hook, own] : hooks) rankDefinersOf(hook, own);
    for (const auto& [hook, own] : hooks) keepStubOfAlternative(hook, own);
    for (const auto& [hook, own] : hooks) {
      if (!definersOf[hook].empty()) chosen.hooks[hook] = definersOf[hook].front()->file;
    }
    // The files that have hooks go first, since what they use decides which others are wanted.
    for (const auto& entry : chosen.hooks) keep(*definersOf.at(entry.first).front());
    for (const CompiledFile& unit : units) {
      const bool passedOver = outdone.contains(unit.file) || stubsOutdone.contains(unit.file);
      if (!passedOver && !isCalledBackup(unit.file)) keep(unit);
    }
    listUnitsAndLosses();
    describeTwins();
    return chosen;
  }

  /// The kit gives a few hooks in working order. One that is still so yields to work elsewhere.
  bool isAsGiven(const CompiledFile& unit, const std::string& hook) const {
    const Hook* known = assignment.findHook(nameInSource(hook));
    if (known == nullptr || holdsStub(known->fallback)) return false;
    return std::ranges::any_of(functionsIn(solution.files.at(unit.file)), [&](const auto& each) {
      return each.name == known->name && each.body == known->fallback;
    });
  }

  bool isOwnFile(const CompiledFile& unit, const std::string& own) const {
    return !isCalledBackup(folderOf(unit.file)) &&
           (own.empty() ? isTaskFile(unit.file, assignment) : plainName(unit.file) == own);
  }

  void rankDefinersOf(const std::string& hook, const std::string& own) {
    Units& definers = definersOf[hook];
    if (definers.size() < 2) return;
    std::ranges::stable_sort(definers, {}, [&](const CompiledFile* unit) {
      const bool isOwn = isOwnFile(*unit, own);
      return std::tuple(unit->isStub(hook), unit->file != favourite,
                        !isOwn && isNamedAsBackupOf(unit->file, own), isAsGiven(*unit, hook),
                        !isOwn);
    });
    for (const CompiledFile* other : definers) {
      if (other == definers.front()) continue;
      const bool asGiven = isAsGiven(*other, hook);
      if (other->isStub(hook) || (asGiven && isAsGiven(*definers.front(), hook))) {
        stubsOutdone.insert(other->file);
      } else {
        lose(*other, *definers.front(), hook, asGiven || isOwnFile(*definers.front(), own));
      }
    }
  }

  /// A file that has written one of a task's alternatives means the other to be a stub. An older
  /// version of that file must not add the other.
  void keepStubOfAlternative(const std::string& hook, const std::string& own) {
    const Task* task = assignment.ownerOf(own);
    Units& definers = definersOf[hook];
    if (task == nullptr || !task->either || definers.empty()) return;
    const CompiledFile& filler = *definers.front();
    if (!outdone.contains(filler.file) && !isCalledBackup(filler.file)) return;
    for (const auto& [other, stub] : hooks) {
      if (other == hook || stub != task->file || definersOf[other].empty()) continue;
      const CompiledFile& writer = *definersOf[other].front();
      if (&writer == &filler || filler.file == favourite || writer.isStub(other)) continue;
      if (!filler.isStub(hook)) lose(filler, writer, hook, true);
      definers.clear();
    }
  }

  void lose(const CompiledFile& loser, const CompiledFile& winner, const std::string& symbol,
            bool byRule) {
    Loss& loss = outdone[loser.file];
    loss.names.insert(nameInSource(symbol));
    loss.winners.insert(winner.file);
    loss.isBackup &= byRule || isNamedAsBackupOf(loser.file, winner.file);
  }

  /// Links the unit, and those that it takes helpers from.
  void keep(const CompiledFile& unit) {
    if (!chosen.helpers.try_emplace(unit.file).second) return;
    for (const auto& [symbol, isWeak] : unit.needed) {
      if (hooks.contains(symbol) || !definersOf.contains(symbol)) continue;
      const Units& definers = definersOf.at(symbol);
      const CompiledFile& supplier =
          **std::ranges::min_element(definers, {}, [&](const auto* each) {
            return std::tuple(each->file != favourite, outdone.contains(each->file),
                              isCalledBackup(each->file),
                              folderOf(each->file) != folderOf(unit.file));
          });
      for (const CompiledFile* other : definers) {
        const bool differs = other != &supplier && !other->defined.at(symbol).isWeak;
        if (differs) lose(*other, supplier, symbol, false);
      }
      chosen.helpers[unit.file][symbol] = supplier.file;
      keep(supplier);
    }
  }

  void listUnitsAndLosses() {
    std::set<std::string> stubFiles;
    for (const CompiledFile& unit : units) {
      const bool isKept = chosen.helpers.contains(unit.file);
      if (isKept) chosen.units.push_back(unit);
      if (outdone.contains(unit.file)) {
        const Loss& loss = outdone.at(unit.file);
        chosen.rivals.push_back({unit.file, loss.isBackup});
        chosen.notes.push_back(fmt::format("{} was left out{}. For {}, the code in {} was used.",
                                           printable(unit.file), isKept ? " in part" : "",
                                           listed(loss.names), listed(loss.winners)));
      } else if (!isKept && stubsOutdone.contains(unit.file)) {
        stubFiles.insert(unit.file);
      } else if (!isKept) {
        chosen.notes.push_back(printable(unit.file) +
                               " was left out, as a backup that nothing uses.");
      }
    }
    if (!stubFiles.empty()) {
      chosen.notes.push_back("These were left out, as their hooks are written in other files: " +
                             listed(stubFiles) + ".");
    }
  }

  /// Helpers that an ordinary linker would refuse as defined twice.
  void describeTwins() {
    std::map<std::set<std::string>, std::set<std::string>> namesByFiles;
    for (const auto& [symbol, definers] : definersOf) {
      std::set<std::string> files;
      for (const CompiledFile* unit : definers) {
        const bool isKept = chosen.helpers.contains(unit->file);
        if (isKept && !unit->defined.at(symbol).isWeak) files.insert(unit->file);
      }
      if (files.size() > 1) namesByFiles[files].insert(nameInSource(symbol));
    }
    for (const auto& [files, names] : namesByFiles) {
      chosen.notes.push_back(
          fmt::format("Each of {} defines {}, and uses its own.", listed(files), listed(names)));
    }
  }
};

}  // namespace

Body Definitions::bodyOf(const std::string& hook) const {
  if (!hooks.contains(hook)) return Body::Stub;
  return std::ranges::find(units, hooks.at(hook), &CompiledFile::file)->bodyOf(hook);
}

Definitions chooseDefinitions(const Solution& solution, std::vector<CompiledFile> units,
                              const Assignment& assignment, const HookFiles& hooks,
                              const std::string& favourite) {
  return Chooser{solution, std::move(units), assignment, hooks, favourite}.choose();
}

}  // namespace tumble
