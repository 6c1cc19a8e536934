#include "grader/engine/compile/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/engine/compile/includes.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr std::size_t maxUnits = 200;

/// Beside the checks: right code for the alternative hooks that the reference has not chosen.
const std::string spareFolder = "stand_ins/";

}  // namespace

Builder::Builder(Assignment assignment, Profile profile, Confinement confinement)
    : assignment_(std::move(assignment)),
      profile_(profile),
      confinement_(confinement),
      compiler_(assignment_, profile, confinement),
      linker_(assignment_, compiler_.first(), confinement) {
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
  std::vector<CompiledFile> units = compileAll(solution, jobs, progress, build);
  const std::vector<std::string> notes = build.notes;
  for (bool salvaged = false; build.library.empty();) {
    for (CompileError& error : build.errors) {
      findLostHooks(error, inUtf8(solution.files.at(error.file)), assignment_);
    }
    build.Definitions::operator=(
        chooseDefinitions(solution, units, linker_.hooks(), variant.favourite));
    yieldToBrokenFiles(build, variant.favourite);
    const Linkage linkage = linker_.link(build, {}, jobs);
    build.library = linkage.library;
    if (linkage.culprit.empty()) continue;
    if (!std::exchange(salvaged, true) && build.errors.size() > variant.unfit.size()) {
      const auto broken = build.errors.begin() + std::ssize(variant.unfit);
      addHelpersOf({broken, build.errors.end()}, solution, units);
      continue;
    }
    if (std::ranges::count(build.errors, linkage.culprit, &CompileError::file) == 0) {
      build.errors.push_back({linkage.culprit, printable(linkage.culprit) + ": " + linkage.error});
    }
    std::erase_if(units, [&](const CompiledFile& unit) { return unit.file == linkage.culprit; });
  }
  build.misdeclared = misdeclaredHooks(build, linker_.hooks());
  for (const CompileError& error : build.misdeclared) build.notes.push_back(error.message);
  build.notes.insert(build.notes.end(), notes.begin(), notes.end());
  build.hangs = std::make_shared<HangWatch>(solution.files);
  return build;
}

/// The files that compile, of those that `build` has no error for yet. It is told of the rest.
std::vector<CompiledFile> Builder::compileAll(const Solution& solution, int jobs,
                                              Progress& progress, Build& build) const {
  std::vector<CompiledFile> units;
  for (const auto& file : solution.files) {
    const bool isFit = std::ranges::count(build.errors, file.first, &CompileError::file) == 0;
    if (isUnit(file.first) && isFit) units.push_back({file.first, {}});
  }
  // If there are too many, it is not the tasks' own that are left out.
  std::stable_partition(units.begin(), units.end(),
                        [&](const auto& unit) { return isTaskFile(unit.file, assignment_); });
  std::vector<Compilation> compiled(units.size());
  std::atomic<std::size_t> done = 0;
  inParallel(std::min(units.size(), maxUnits), jobs, [&](std::size_t i) {
    progress.show("compiling " + units[i].file, done, units.size());
    compiled[i] = compiler_.compile(solution, units[i].file);
    const fs::path& object = units[i].object = compiled[i].object;
    if (!object.empty()) units[i].symbols = symbolsOf(object, object.stem(), confinement_);
    ++done;
  });

  std::set<std::string> notes;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (i >= maxUnits) {
      compiled[i].error = fmt::format("{}: a solution may have at most {} source files",
                                      printable(units[i].file), maxUnits);
    }
    if (units[i].object.empty()) build.errors.push_back({units[i].file, compiled[i].error});
    notes.insert(compiled[i].notes.begin(), compiled[i].notes.end());
  }
  build.notes.assign(notes.begin(), notes.end());
  std::erase_if(units, [](const CompiledFile& unit) { return unit.object.empty(); });
  return units;
}

/// A slip in one hook must not cost the files that use a helper beside it.
void Builder::addHelpersOf(const std::vector<CompileError>& broken, Solution solution,
                           std::vector<CompiledFile>& units) const {
  for (const CompileError& error : broken) {
    if (error.isWritten.empty() || units.size() >= maxUnits) continue;
    std::string& source = solution.files.at(error.file);
    source = withHooksAsStubs(inUtf8(source), assignment_);
    const fs::path object = compiler_.compile(solution, error.file).object;
    if (object.empty()) continue;
    units.push_back({error.file, object, symbolsOf(object, object.stem(), confinement_)});
  }
}

/// If a task's own file does not compile and another has its hooks too, it is a guess which one
/// was meant. The one that compiles is taken, unless the other is the favourite.
void Builder::yieldToBrokenFiles(Build& build, const std::string& favourite) const {
  for (const CompileError& error : build.errors) {
    std::set<std::string> others;
    for (const auto& [hook, file] : Suppliers(build.hooks)) {
      const std::string own = linker_.hooks().fileOf(hook);
      const auto written = error.isWritten.find(nameInSource(hook));
      const bool isContested = plainName(error.file) == own && plainName(file) != own &&
                               written != error.isWritten.end() && written->second;
      if (!isContested || isCalledBackup(error.file) || !hasWork(build, hook)) continue;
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

bool Builder::hasWork(const Build& build, const std::string& hook) const {
  const CompiledFile* unit = build.supplierOf(hook);
  return unit != nullptr && bodyOf(unit->object, unit->symbols, hook, confinement_) == Body::Work;
}

const Build& Builder::reference() const {
  const std::lock_guard lock(mutex_);
  if (reference_) return *reference_;
  Progress quiet(false);
  Solution solution = readSolution(assignment_.referenceFolder(), assignment_);
  if (const fs::path spares = assignment_.graderFolder() / spareFolder; is_directory(spares)) {
    for (const auto& [path, content] : readSourceTree(spares))
      solution.files[spareFolder + path] = content;
  }
  Build built = build(solution, coreCount(), quiet);
  if (!built.errors.empty()) {
    throw std::runtime_error("the reference does not compile: " + built.errors.front().message);
  }
  return reference_.emplace(std::move(built));
}

fs::path Builder::withStandIns(const Build& build, const std::vector<std::string>& files) const {
  const std::vector<CompileError> losses = build.losses();
  StandIns standIns{&reference(), {}, {}};
  for (const auto& [hook, path] : reference().hooks) {
    const std::string file = plainName(path);
    // A spare must not bring in a method that the solution has not chosen.
    const bool isSpare = path.starts_with(spareFolder);
    const std::string name = nameInSource(hook);
    const bool worked = hasWork(build, hook);
    const bool isLost = std::ranges::any_of(losses, [&](const CompileError& error) {
      if (error.isWritten.contains(name)) return error.isWritten.at(name);
      return !isSpare && plainName(error.file) == file &&
             std::ranges::count(build.errors, error.file, &CompileError::file) > 0;
    });
    if (std::ranges::count(files, file) > 0 && (worked || isLost)) {
      standIns.replaced.insert(hook);
    } else if (worked) {
      standIns.trusted.insert(hook);
    }
  }
  if (standIns.replaced.empty()) return build.library;
  const Linkage linkage = linker_.link(build, standIns);
  if (linkage.library.empty()) {
    throw std::runtime_error("cannot link with the reference: " + linkage.error);
  }
  return linkage.library;
}

}  // namespace tumble
