#include "grader/engine/compile/linker.hpp"

#include <fmt/format.h>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/engine/compile/first_error.hpp"
#include "grader/engine/worker/source_lines.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string ownName(const std::string& symbol, const std::string& file, bool isReference) {
  return fmt::format("{}.{}{:x}", symbol, isReference ? "r" : "s", std::hash<std::string>()(file));
}

/// From a name to the definition that it stands for.
using Aliases = std::map<std::string, std::string>;

/// Whether the symbol must stay as it is in an object, if the aliases cannot be made.
bool keepsName(const std::string& symbol, const std::string& own, const CompiledFile& unit,
               const Aliases& aliases) {
  if (!unit.format->aliasFlag.empty() || !aliases.contains(symbol)) return false;
  return aliases.at(symbol) == own || (aliases.contains(own) && !unit.defined.contains(symbol));
}

std::vector<fs::path> objectsOf(const Definitions& definitions, bool isReference,
                                const Aliases& aliases, int jobs) {
  std::vector<fs::path> objects(definitions.units.size());
  inParallel(objects.size(), jobs, [&](std::size_t i) {
    const CompiledFile& unit = definitions.units[i];
    Suppliers suppliers = definitions.helpers.at(unit.file);
    for (const auto& entry : unit.defined) suppliers[entry.first] = unit.file;
    // A solution calls a hook by its common name. The reference calls its own.
    for (const auto& [hook, file] : isReference ? definitions.hooks : Suppliers()) {
      if (unit.needed.contains(hook)) suppliers[hook] = file;
    }
    std::map<std::string, std::string> names;
    for (const auto& [symbol, file] : suppliers) {
      const std::string own = ownName(symbol, file, isReference);
      if (!keepsName(symbol, own, unit, aliases)) names[symbol] = own;
    }
    objects[i] = unit.renamed(names);
  });
  return objects;
}

Aliases aliasesFor(const HookFiles& hooks, const Definitions& solution, const StandIns& standIns) {
  Aliases aliases;
  for (const auto& [hook, stub] : hooks) {
    // With no definition, the common name is left to the framework's fallback.
    std::string target = hook;
    if (solution.hooks.contains(hook)) target = ownName(hook, solution.hooks.at(hook), false);
    const auto alias = [&](const std::string& name) {
      if (name != target) aliases[name] = target;
    };
    if (standIns.reference != nullptr && standIns.reference->hooks.contains(hook)) {
      const std::string references = ownName(hook, standIns.reference->hooks.at(hook), true);
      if (standIns.replaced.contains(hook)) target = references;
      if (standIns.trusted.contains(hook)) alias(references);
    }
    alias(hook);
    for (const CompiledFile& unit : solution.units) {
      if (unit.defined.contains(hook)) alias(ownName(hook, unit.file, false));
    }
  }
  return aliases;
}

/// The objects are gone from the workshop by the time that anyone asks for a line.
void keepDebugInformation(const Workshop& workshop, const ObjectFormat& format,
                          const std::string& name) {
  if (format.dsymutil.empty()) return;
  const fs::path folder = debugFolderOf(cacheFolder() / "built" / name);
  runObjectTool(workshop, {format.dsymutil, name});
  fs::remove_all(folder);
  workshop.take(folder.filename(), folder);
}

}  // namespace

Linker::Linker(const Compiler& compiler)
    : compiler_(compiler),
      service_(loadAssignmentCode(compiler.assignment.name).service),
      serviceHash_(hashOf({readFile(service_)})) {
  CompiledFile service{.file = {}, .object = service_, .format = compiler.first.format};
  service.readSymbols(serviceHash_);
  // The framework calls a hook through a weak declaration, and nothing else of C++.
  for (const auto& [symbol, isWeak] : service.needed) {
    if (!isWeak || !symbol.starts_with("_Z") || symbol.starts_with("_ZT")) continue;
    const Hook* known = compiler.assignment.findHook(nameInSource(symbol));
    hooks[symbol] = known == nullptr ? "" : known->file;
  }
}

Linkage Linker::link(const Definitions& solution, const StandIns& standIns, int jobs) const {
  const Aliases aliases = aliasesFor(hooks, solution, standIns);
  std::vector<fs::path> objects = objectsOf(solution, false, aliases, jobs);
  if (standIns.reference != nullptr) {
    for (const fs::path& each : objectsOf(*standIns.reference, true, aliases, jobs))
      objects.push_back(each);
  }
  const Toolchain& toolchain = compiler_.first;
  const ObjectFormat& format = *toolchain.format;
  Words words = concatenated({{toolchain.program}, toolchain.linkFlags});
  for (const auto& [alias, target] : format.aliasFlag.empty() ? Aliases() : aliases) {
    words.push_back(fmt::format("{}{}={}", format.aliasFlag, alias, target));
  }
  const std::string name = hashOf({serviceHash_, toolchain.version, hashOf(words),
                                   hashOf({objects.begin(), objects.end()})}) +
                           ".so";

  Finished result;
  const fs::path library = cached(name, [&](const fs::path& file) {
    const Workshop workshop(compiler_.confinement);
    for (const fs::path& object : objects) words.push_back(workshop.lend(object));
    words = concatenated({words,
                          format.beforeArchive,
                          {workshop.lend(service_)},
                          format.afterArchive,
                          {"-o", name}});
    result = workshop.runToVerdict(words);
    // The linker is a process of the compiler's, which does not pass on that it was killed.
    if (result.exitCode != 0) result = workshop.runToVerdict(words);
    if (result.exitCode != 0) return;
    keepDebugInformation(workshop, format, name);
    workshop.take(name, file);
  });
  if (!library.empty()) return {library, {}, {}};

  std::map<std::size_t, std::string> mentioned;  // by where the output first names each
  for (std::size_t i = 0; i < solution.units.size(); ++i) {
    mentioned.emplace(result.output.find(objects[i].filename()), solution.units[i].file);
  }
  mentioned.erase(std::string::npos);
  if (!mentioned.empty()) return {{}, mentioned.begin()->second, firstLinkError(result.output)};
  throw std::runtime_error("cannot link: " + shortened(result.output, 2000));
}

}  // namespace tumble
