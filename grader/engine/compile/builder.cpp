#include "grader/engine/compile/builder.hpp"

#include <fmt/format.h>

#include <utility>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/engine/compile/includes.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/source_text.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t maxUnits = 200;

/// Beside the checks: right code for the alternative hooks that the reference has not chosen.
const std::string spareFolder = "stand_ins/";

bool isAbout(const std::vector<CompileError>& errors, const std::string& file) {
  return std::ranges::count(errors, file, &CompileError::file) > 0;
}

std::vector<CompiledFile> compileAll(const Compiler& compiler, const Solution& solution,
                                     const BuildVariant& variant, int jobs, Progress& progress) {
  std::vector<CompiledFile> units;
  for (const auto& [path, content] : solution.files) {
    if (isUnit(path) && !isAbout(variant.unfit, path)) units.push_back({path});
  }
  // If there are too many, it is not the tasks' own that are left out.
  std::stable_partition(units.begin(), units.end(), [&](const auto& unit) {
    return isTaskFile(unit.file, compiler.assignment);
  });
  std::atomic<std::size_t> done = 0;
  inParallel(std::min(units.size(), maxUnits), jobs, [&](std::size_t i) {
    progress.show("compiling " + units[i].file, done, units.size());
    units[i] = compiler.compile(solution, units[i].file);
    ++done;
  });
  for (std::size_t i = maxUnits; i < units.size(); ++i) {
    units[i].error = fmt::format("{}: a solution may have at most {} source files",
                                 printable(units[i].file), maxUnits);
  }
  return units;
}

/// Fills in which hooks a file holds. Of one that does not compile there is only the text to go by.
void findLostHooks(CompileError& error, const std::string& source, const Assignment& assignment) {
  // Its own name counts too, as the slip may be in the very line that names a hook.
  if (isTaskFile(error.file, assignment)) error.taskFiles.insert(plainName(error.file));
  const std::string code = bareCode(source);
  for (const Hook& hook : assignment.hooks) {
    for (std::size_t at = 0; (at = findWord(code, hook.name, at)) != std::string::npos; ++at) {
      // Without the rest, a brace that is missing from an earlier function hides nothing.
      const std::size_t end = code.find_first_of(";}", at);
      const std::string start = code.substr(at, end - std::min(at, end));
      const std::vector<FunctionText> found = functionsIn(start);
      const bool isDefinition = !found.empty() && found[0].name == hook.name &&
                                std::ranges::count(start.substr(0, start.find('{')), ')') == 1;
      if (!isDefinition) continue;
      error.isWritten[hook.name] |= !found[0].body.starts_with("notAttempted(");
      if (error.isWritten[hook.name]) error.taskFiles.insert(hook.file);
    }
  }
}

/// The source with each hook made a stub again. If the slip was in a hook, its helpers now compile.
std::string withHooksAsStubs(std::string source, const Assignment& assignment) {
  std::vector<FunctionText> functions = functionsIn(source);
  std::ranges::reverse(functions);  // so that a change moves none that is still to come
  for (const FunctionText& function : functions) {
    const Hook* hook = assignment.findHook(function.name);
    if (hook == nullptr || !holdsStub(hook->fallback)) continue;
    const std::size_t size = function.end - function.start;
    const auto lines = std::ranges::count(source.substr(function.start, size), '\n');
    source.replace(function.start, size,
                   hook->fallback + std::string(static_cast<std::size_t>(lines), '\n'));
  }
  return source;
}

/// A slip in one hook must not cost the files that use a helper beside it.
void addHelpersOf(const std::vector<CompileError>& broken, Solution solution,
                  const Compiler& compiler, std::vector<CompiledFile>& units) {
  for (const CompileError& error : broken) {
    if (error.isWritten.empty() || units.size() >= maxUnits) continue;
    std::string& source = solution.files.at(error.file);
    source = withHooksAsStubs(inUtf8(source), compiler.assignment);
    const CompiledFile unit = compiler.compile(solution, error.file);
    if (!unit.object.empty()) units.push_back(unit);
  }
}

/// If a task's own file does not compile and another has its hooks too, it is a guess which one
/// was meant. The one that compiles is taken, unless the other is the favourite.
void yieldToBrokenFiles(Build& build, const HookFiles& hooks, const std::string& favourite) {
  for (const CompileError& error : build.errors) {
    std::set<std::string> others;
    for (const auto& [hook, file] : Suppliers(build.hooks)) {
      const std::string& own = hooks.at(hook);
      const auto written = error.isWritten.find(nameInSource(hook));
      const bool isContested = plainName(error.file) == own && plainName(file) != own &&
                               written != error.isWritten.end() && written->second;
      if (!isContested || isCalledBackup(error.file) || build.bodyOf(hook) != Body::Work) continue;
      others.insert(printable(file));
      if (error.file == favourite) build.hooks.erase(hook);
    }
    if (others.empty()) continue;
    build.rivals.push_back({error.file, false});
    build.notes.push_back(fmt::format("{} was left out, and the code in {} was used in its place.",
                                      printable(error.file),
                                      join({others.begin(), others.end()}, ", ")));
  }
}

/// Each function that has the name of a hook that is missing, but another signature or namespace.
void findMisdeclaredHooks(Build& build, HookFiles hooks, const Assignment& assignment) {
  // In a course without its part, a hook's name is free for helpers.
  std::erase_if(hooks, [&](const auto& hook) {
    const Task* task = assignment.ownerOf(hook.second);
    return task != nullptr && !task->isDemonstration() && !assignment.sets(task->id);
  });
  for (const CompiledFile& unit : build.units) {
    for (const auto& [symbol, definition] : unit.defined) {
      if (definition.isWeak) continue;
      const std::string own = qualifiedName(symbol);
      for (const auto& [hook, stub] : hooks) {
        const std::string name = nameInSource(hook);
        if (own != name && own != qualifiedName(hook)) continue;
        if (build.bodyOf(hook) != Body::Stub) continue;
        build.notes.push_back(
            fmt::format("In {}, {} is never called by the framework. Give it the very signature "
                        "and namespace that hooks.hpp has.",
                        printable(unit.file), name));
        build.misdeclared.push_back({unit.file, build.notes.back(), {stub}, {{name, true}}});
      }
    }
  }
}

}  // namespace

Builder::Builder(Assignment assignment, Profile profile, Confinement confinement)
    : compiler_(std::move(assignment), profile, confinement) {
  pruneCache();
}

std::vector<CompileError> Build::losses() const {
  std::vector<CompileError> all = errors;
  all.insert(all.end(), misdeclared.begin(), misdeclared.end());
  return all;
}

Build Builder::build(const Solution& solution, int jobs, Progress& progress,
                     const BuildVariant& variant) const {
  Build build;
  build.errors = variant.unfit;
  std::vector<CompiledFile> units = compileAll(compiler_, solution, variant, jobs, progress);
  std::set<std::string> notes;
  for (const CompiledFile& unit : units) {
    if (unit.object.empty()) build.errors.push_back({unit.file, unit.error});
    notes.insert(unit.notes.begin(), unit.notes.end());
  }
  std::erase_if(units, [](const CompiledFile& unit) { return unit.object.empty(); });
  for (bool salvaged = false; build.library.empty();) {
    for (CompileError& error : build.errors) {
      findLostHooks(error, inUtf8(solution.files.at(error.file)), compiler_.assignment);
    }
    build.Definitions::operator=(
        chooseDefinitions(solution, units, compiler_.assignment, linker_.hooks, variant.favourite));
    yieldToBrokenFiles(build, linker_.hooks, variant.favourite);
    const Linkage linkage = linker_.link(build, {}, jobs);
    build.library = linkage.library;
    if (linkage.culprit.empty()) continue;
    if (!std::exchange(salvaged, true) && build.errors.size() > variant.unfit.size()) {
      const auto broken = build.errors.begin() + std::ssize(variant.unfit);
      addHelpersOf({broken, build.errors.end()}, solution, compiler_, units);
      continue;
    }
    if (!isAbout(build.errors, linkage.culprit)) {
      build.errors.push_back({linkage.culprit, printable(linkage.culprit) + ": " + linkage.error});
    }
    std::erase_if(units, [&](const CompiledFile& unit) { return unit.file == linkage.culprit; });
  }
  findMisdeclaredHooks(build, linker_.hooks, compiler_.assignment);
  build.notes.insert(build.notes.end(), notes.begin(), notes.end());
  build.hangs = std::make_shared<HangWatch>(solution.files);
  return build;
}

const Build& Builder::reference() const {
  const std::lock_guard lock(mutex_);
  if (reference_) return *reference_;
  Progress quiet(false);
  const Assignment& assignment = compiler_.assignment;
  Solution solution = readSolution(assignment.referenceFolder(), assignment);
  if (const fs::path spares = assignment.graderFolder() / spareFolder; is_directory(spares)) {
    for (const auto& [path, content] : readSourceTree(spares))
      solution.files[spareFolder + path] = content;
  }
  Build built = build(solution, coreCount(), quiet);
  if (built.errors.empty()) return reference_.emplace(std::move(built));
  throw std::runtime_error("the reference does not compile: " + built.errors.front().message);
}

fs::path Builder::withStandIns(const Build& build, const std::vector<std::string>& files) const {
  const std::vector<CompileError> losses = build.losses();
  StandIns standIns{&reference(), {}, {}};
  for (const auto& [hook, path] : reference().hooks) {
    const std::string file = plainName(path);
    // A spare must not bring in a method that the solution has not chosen.
    const bool isSpare = path.starts_with(spareFolder);
    const std::string name = nameInSource(hook);
    const bool worked = build.bodyOf(hook) == Body::Work;
    const bool isLost = std::ranges::any_of(losses, [&](const CompileError& error) {
      if (error.isWritten.contains(name)) return error.isWritten.at(name);
      return !isSpare && plainName(error.file) == file && isAbout(build.errors, error.file);
    });
    const bool isAskedFor = std::ranges::count(files, file) > 0;
    if (isAskedFor && (worked || isLost)) standIns.replaced.insert(hook);
    if (!isAskedFor && worked) standIns.trusted.insert(hook);
  }
  if (standIns.replaced.empty()) return build.library;
  const Linkage linkage = linker_.link(build, standIns, 1);
  if (!linkage.library.empty()) return linkage.library;
  throw std::runtime_error("cannot link with the reference: " + linkage.error);
}

}  // namespace tumble
