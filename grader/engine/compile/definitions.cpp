#include "grader/engine/compile/definitions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "grader/system/files.hpp"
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

class Chooser {
 public:
  Chooser(const Solution& solution, std::vector<CompiledFile> units, const HookSymbols& hooks,
          const std::string& favourite)
      : solution_(solution), units_(std::move(units)), hooks_(hooks), favourite_(favourite) {
    // Where symbols cannot be read, this order alone decides.
    std::ranges::stable_sort(units_, {}, [&](const CompiledFile& unit) {
      return std::tuple(isUntouched(solution.files.at(unit.file), hooks.assignment),
                        unit.file != favourite, isCalledBackup(unit.file), unit.file.size());
    });
    for (const CompiledFile& unit : units_) {
      for (const auto& entry : unit.symbols.defined) definers_[entry.first].push_back(&unit);
    }
  }

  Definitions choose() {
    for (const std::string& hook : hooks_.symbols) rankDefinersOf(hook);
    for (const std::string& hook : hooks_.symbols) keepStubOfAlternative(hook);
    for (const std::string& hook : hooks_.symbols) {
      if (!definers_[hook].empty()) chosen_.hooks[hook] = definers_[hook].front()->file;
    }
    // The files that have hooks go first, since what they use decides which others are wanted.
    for (const auto& entry : chosen_.hooks) keep(*definers_.at(entry.first).front());
    for (const CompiledFile& unit : units_) {
      const bool passedOver = outdone_.contains(unit.file) || stubsOutdone_.contains(unit.file);
      if (!passedOver && !isCalledBackup(unit.file)) keep(unit);
    }
    describe();
    for (const CompiledFile& unit : units_) {
      if (chosen_.helpers.contains(unit.file)) chosen_.units.push_back(unit);
    }
    return chosen_;
  }

 private:
  /// What a file has lost to others.
  struct Loss {
    std::set<std::string> names;
    std::set<std::string> winners;
    bool isBackup = true;
  };

  /// The kit gives a few hooks in working order. One that is still so yields to work elsewhere.
  bool isAsGiven(const CompiledFile& unit, const std::string& hook) const {
    const Hook* known = hooks_.assignment.findHook(nameInSource(hook));
    if (known == nullptr || holdsStub(known->fallback)) return false;
    return std::ranges::any_of(functionsIn(solution_.files.at(unit.file)), [&](const auto& each) {
      return each.name == known->name && each.body == known->fallback;
    });
  }

  bool isOwnFile(const CompiledFile& unit, const std::string& hook) const {
    const std::string own = hooks_.fileOf(hook);
    return !isCalledBackup(folderOf(unit.file)) &&
           (own.empty() ? isTaskFile(unit.file, hooks_.assignment) : plainName(unit.file) == own);
  }

  void rankDefinersOf(const std::string& hook) {
    Units& definers = definers_[hook];
    if (definers.size() < 2) return;
    const std::string own = hooks_.fileOf(hook);
    std::ranges::stable_sort(definers, {}, [&](const CompiledFile* unit) {
      const bool isOwn = isOwnFile(*unit, hook);
      return std::tuple(hooks_.isStub(*unit, hook), unit->file != favourite_,
                        !isOwn && isNamedAsBackupOf(unit->file, own), isAsGiven(*unit, hook),
                        !isOwn);
    });
    for (const CompiledFile* other : definers) {
      if (other == definers.front()) continue;
      const bool asGiven = isAsGiven(*other, hook);
      if (hooks_.isStub(*other, hook) || (asGiven && isAsGiven(*definers.front(), hook))) {
        stubsOutdone_.insert(other->file);
      } else {
        lose(*other, *definers.front(), hook, asGiven || isOwnFile(*definers.front(), hook));
      }
    }
  }

  /// A file that has written one of a task's alternatives means the other to be a stub. An older
  /// version of that file must not add the other.
  void keepStubOfAlternative(const std::string& hook) {
    const Task* task = hooks_.assignment.ownerOf(hooks_.fileOf(hook));
    Units& definers = definers_[hook];
    if (task == nullptr || !task->either || definers.empty()) return;
    const CompiledFile& filler = *definers.front();
    if (!outdone_.contains(filler.file) && !isCalledBackup(filler.file)) return;
    for (const std::string& other : hooks_.symbols) {
      if (other == hook || hooks_.fileOf(other) != task->file || definers_[other].empty()) continue;
      const CompiledFile& writer = *definers_[other].front();
      if (&writer == &filler || filler.file == favourite_ || hooks_.isStub(writer, other)) continue;
      if (!hooks_.isStub(filler, hook)) lose(filler, writer, hook, true);
      definers.clear();
    }
  }

  void lose(const CompiledFile& loser, const CompiledFile& winner, const std::string& symbol,
            bool byRule) {
    Loss& loss = outdone_[loser.file];
    loss.names.insert(nameInSource(symbol));
    loss.winners.insert(winner.file);
    loss.isBackup &= byRule || isNamedAsBackupOf(loser.file, winner.file);
  }

  /// Links the unit, and those that it takes helpers from.
  void keep(const CompiledFile& unit) {
    if (!chosen_.helpers.try_emplace(unit.file).second) return;
    for (const std::string& symbol : unit.symbols.needed) {
      if (hooks_.symbols.contains(symbol) || !definers_.contains(symbol)) continue;
      const Units& definers = definers_.at(symbol);
      const CompiledFile& supplier =
          **std::ranges::min_element(definers, {}, [&](const auto* each) {
            return std::tuple(each->file != favourite_, outdone_.contains(each->file),
                              isCalledBackup(each->file),
                              folderOf(each->file) != folderOf(unit.file));
          });
      for (const CompiledFile* other : definers) {
        const bool differs = other != &supplier && !other->symbols.defined.at(symbol).isWeak;
        if (differs) lose(*other, supplier, symbol, false);
      }
      chosen_.helpers[unit.file][symbol] = supplier.file;
      keep(supplier);
    }
  }

  void describe() {
    std::set<std::string> stubFiles;
    for (const CompiledFile& unit : units_) {
      const bool isKept = chosen_.helpers.contains(unit.file);
      if (outdone_.contains(unit.file)) {
        const Loss& loss = outdone_.at(unit.file);
        chosen_.rivals.push_back({unit.file, loss.isBackup});
        chosen_.notes.push_back(fmt::format("{} was left out{}. For {}, the code in {} was used.",
                                            printable(unit.file), isKept ? " in part" : "",
                                            listed(loss.names), listed(loss.winners)));
      } else if (!isKept && stubsOutdone_.contains(unit.file)) {
        stubFiles.insert(unit.file);
      } else if (!isKept) {
        chosen_.notes.push_back(printable(unit.file) +
                                " was left out, as a backup that nothing uses.");
      }
    }
    if (!stubFiles.empty()) {
      chosen_.notes.push_back("These were left out, as their hooks are written in other files: " +
                              listed(stubFiles) + ".");
    }
    describeTwins();
  }

  /// Helpers that an ordinary linker would refuse as defined twice.
  void describeTwins() {
    std::map<std::set<std::string>, std::set<std::string>> namesByFiles;
    for (const auto& [symbol, definers] : definers_) {
      std::set<std::string> files;
      for (const CompiledFile* unit : definers) {
        const bool isKept = chosen_.helpers.contains(unit->file);
        if (isKept && !unit->symbols.defined.at(symbol).isWeak) files.insert(unit->file);
      }
      if (files.size() > 1) namesByFiles[files].insert(nameInSource(symbol));
    }
    for (const auto& [files, names] : namesByFiles) {
      chosen_.notes.push_back(
          fmt::format("Each of {} defines {}, and uses its own.", listed(files), listed(names)));
    }
  }

  const Solution& solution_;
  std::vector<CompiledFile> units_;
  const HookSymbols& hooks_;
  const std::string& favourite_;
  std::map<std::string, Units> definers_;  ///< by symbol, the best first
  std::map<std::string, Loss> outdone_;    ///< by file
  std::set<std::string> stubsOutdone_;
  Definitions chosen_;
};

}  // namespace

const CompiledFile* Definitions::supplierOf(const std::string& hook) const {
  if (!hooks.contains(hook)) return nullptr;
  return &*std::ranges::find(units, hooks.at(hook), &CompiledFile::file);
}

std::string HookSymbols::fileOf(const std::string& hook) const {
  const Hook* known = assignment.findHook(nameInSource(hook));
  return known == nullptr ? "" : known->file;
}

bool HookSymbols::isStub(const CompiledFile& unit, const std::string& hook) const {
  return bodyOf(unit.object, unit.symbols, hook, confinement) == Body::Stub;
}

Definitions chooseDefinitions(const Solution& solution, std::vector<CompiledFile> units,
                              const HookSymbols& hooks, const std::string& favourite) {
  return Chooser(solution, std::move(units), hooks, favourite).choose();
}

}  // namespace tumble
