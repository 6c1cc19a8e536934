#include "grader/engine/compile/linker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grader/engine/assignment/assignment.hpp"
#include "grader/engine/compile/build_cache.hpp"
#include "grader/engine/compile/compiler.hpp"
#include "grader/engine/compile/first_error.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string ownName(const std::string& symbol, const std::string& file, bool isReference) {
  return fmt::format("{}.{}{:x}", symbol, isReference ? "r" : "s", std::hash<std::string>()(file));
}

/// The framework calls a hook through a weak declaration, and nothing else of C++.
std::set<std::string> hooksCalledBy(const Symbols& service) {
  std::set<std::string> hooks = service.neededWeakly;
  std::erase_if(hooks, [](const std::string& symbol) {
    return !symbol.starts_with("_Z") || symbol.starts_with("_ZT");
  });
  return hooks;
}

}  // namespace

Linker::Linker(const Assignment& assignment, const Toolchain& toolchain, Confinement confinement)
    : toolchain_(toolchain),
      service_(loadAssignmentCode(assignment.name).service),
      serviceHash_(hashOf({readFile(service_)})),
      hooks_{assignment, hooksCalledBy(symbolsOf(service_, serviceHash_, Confinement::Off)),
             confinement} {}

std::vector<fs::path> Linker::objectsOf(const Definitions& definitions, bool isReference,
                                        int jobs) const {
  std::vector<fs::path> objects(definitions.units.size());
  inParallel(objects.size(), jobs, [&](std::size_t i) {
    const CompiledFile& unit = definitions.units[i];
    Suppliers suppliers = definitions.helpers.at(unit.file);
    for (const auto& entry : unit.symbols.defined) suppliers[entry.first] = unit.file;
    // A solution calls a hook by its common name. The reference calls its own.
    for (const auto& [hook, file] : isReference ? definitions.hooks : Suppliers()) {
      if (unit.symbols.needed.contains(hook)) suppliers[hook] = file;
    }
    std::map<std::string, std::string> names;
    for (const auto& [symbol, file] : suppliers) names[symbol] = ownName(symbol, file, isReference);
    objects[i] = renamed(unit.object, names, hooks_.confinement);
  });
  return objects;
}

std::vector<std::string> Linker::aliasesFor(const Definitions& solution,
                                            const StandIns& standIns) const {
  std::vector<std::string> flags;
  for (const std::string& hook : hooks_.symbols) {
    // With no definition, the common name is left to the framework's fallback.
    std::string target = hook;
    if (solution.hooks.contains(hook)) target = ownName(hook, solution.hooks.at(hook), false);
    const auto alias = [&](const std::string& name) {
      if (name != target) flags.push_back(fmt::format("-Wl,--defsym={}={}", name, target));
    };
    if (standIns.reference != nullptr && standIns.reference->hooks.contains(hook)) {
      const std::string references = ownName(hook, standIns.reference->hooks.at(hook), true);
      if (standIns.replaced.contains(hook)) target = references;
      if (standIns.trusted.contains(hook)) alias(references);
    }
    alias(hook);
    for (const CompiledFile& unit : solution.units) {
      if (unit.symbols.defined.contains(hook)) alias(ownName(hook, unit.file, false));
    }
  }
  return flags;
}

Linkage Linker::link(const Definitions& solution, const StandIns& standIns, int jobs) const {
  std::vector<fs::path> objects = objectsOf(solution, false, jobs);
  if (standIns.reference != nullptr) {
    for (const fs::path& each : objectsOf(*standIns.reference, true, jobs)) objects.push_back(each);
  }
  std::vector<std::string> words{toolchain_.program};
  words.insert(words.end(), toolchain_.linkFlags.begin(), toolchain_.linkFlags.end());
  for (const std::string& flag : aliasesFor(solution, standIns)) words.push_back(flag);
  const std::string key = hashOf(
      {serviceHash_, toolchain_.version, hashOf(words), hashOf({objects.begin(), objects.end()})});

  std::string output;
  Linkage linkage;
  linkage.library = cached(key + ".so", [&](const fs::path& library) {
    const Workshop workshop(toolLimits(hooks_.confinement));
    for (const fs::path& object : objects) words.push_back(workshop.lend(object));
    const std::string service = workshop.lend(service_);
#ifdef __APPLE__
    words.insert(words.end(), {"-force_load", service});
#else
    words.insert(words.end(), {"-Wl,--whole-archive", service, "-Wl,--no-whole-archive"});
#endif
    words.insert(words.end(), {"-o", "library"});
    Finished result = workshop.runToVerdict(words);
    // The linker is a process of the compiler's, which does not pass on that it was killed.
    if (result.exitCode != 0) result = workshop.runToVerdict(words);
    output = result.output;
    if (result.exitCode == 0) workshop.take("library", library);
    return result.exitCode == 0;
  });
  if (!linkage.library.empty()) return linkage;

  std::size_t earliest = std::string::npos;
  for (std::size_t i = 0; i < solution.units.size(); ++i) {
    const std::size_t mention = output.find(objects[i].filename());
    if (mention < earliest) linkage.culprit = solution.units[i].file;
    earliest = std::min(earliest, mention);
  }
  if (linkage.culprit.empty()) throw std::runtime_error("cannot link: " + shortened(output, 2000));
  linkage.error = firstLinkError(output);
  return linkage;
}

}  // namespace tumble
