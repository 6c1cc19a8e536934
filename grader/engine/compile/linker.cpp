#include "grader/engine/compile/linker.hpp"

#include <fmt/core.h>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/engine/compile/first_error.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string ownName(const std::string& symbol, const std::string& file, bool isReference) {
  return fmt::format("{}.{}{:x}", symbol, isReference ? "r" : "s", std::hash<std::string>()(file));
}

std::vector<fs::path> objectsOf(const Definitions& definitions, bool isReference, int jobs) {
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
    for (const auto& [symbol, file] : suppliers) names[symbol] = ownName(symbol, file, isReference);
    objects[i] = unit.renamed(names);
  });
  return objects;
}

Words aliasesFor(const HookFiles& hooks, const Definitions& solution, const StandIns& standIns) {
  Words flags;
  for (const auto& [hook, stub] : hooks) {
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
      if (unit.defined.contains(hook)) alias(ownName(hook, unit.file, false));
    }
  }
  return flags;
}

}  // namespace

Linker::Linker(const Compiler& compiler)
    : compiler_(compiler),
      service_(loadAssignmentCode(compiler.assignment.name).service),
      serviceHash_(hashOf({readFile(service_)})) {
  CompiledFile service{{}, Confinement::Off, service_};
  service.readSymbols(serviceHash_);
  // The framework calls a hook through a weak declaration, and nothing else of C++.
  for (const auto& [symbol, isWeak] : service.needed) {
    if (!isWeak || !symbol.starts_with("_Z") || symbol.starts_with("_ZT")) continue;
    const Hook* known = compiler.assignment.findHook(nameInSource(symbol));
    hooks[symbol] = known == nullptr ? "" : known->file;
  }
}

Linkage Linker::link(const Definitions& solution, const StandIns& standIns, int jobs) const {
  std::vector<fs::path> objects = objectsOf(solution, false, jobs);
  if (standIns.reference != nullptr) {
    for (const fs::path& each : objectsOf(*standIns.reference, true, jobs)) objects.push_back(each);
  }
  const Toolchain& toolchain = compiler_.first;
  Words words = concatenated(
      {{toolchain.program}, toolchain.linkFlags, aliasesFor(hooks, solution, standIns)});
  const std::string key = hashOf(
      {serviceHash_, toolchain.version, hashOf(words), hashOf({objects.begin(), objects.end()})});

  Finished result;
  const fs::path library = cached(key + ".so", [&](const fs::path& file) {
    const Workshop workshop(compiler_.confinement);
    for (const fs::path& object : objects) words.push_back(workshop.lend(object));
    const std::string service = workshop.lend(service_);
#ifdef __APPLE__
    words.insert(words.end(), {"-force_load", service});
#else
    words.insert(words.end(), {"-Wl,--whole-archive", service, "-Wl,--no-whole-archive"});
#endif
    words.insert(words.end(), {"-o", "library"});
    result = workshop.runToVerdict(words);
    // The linker is a process of the compiler's, which does not pass on that it was killed.
    if (result.exitCode != 0) result = workshop.runToVerdict(words);
    if (result.exitCode == 0) workshop.take("library", file);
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
