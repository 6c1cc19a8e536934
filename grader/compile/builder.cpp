#include "grader/compile/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "grader/compile/build_cache.hpp"
#include "grader/compile/includes.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/source_text.hpp"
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

Build Builder::build(const Solution& solution, int jobs, Progress& progress,
                     const BuildVariant& variant) const {
  std::vector<CompiledFile> units;
  for (const auto& file : solution.files) {
    const bool isFit = std::ranges::count(variant.unfit, file.first, &CompileError::file) == 0;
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

  Build build;
  build.errors = variant.unfit;
  std::set<std::string> notes;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (i >= maxUnits) {
      compiled[i].error = fmt::format("{}: a solution may have at most {} source files",
                                      printable(units[i].file), maxUnits);
    }
    if (units[i].object.empty()) build.errors.push_back({units[i].file, compiled[i].error});
    notes.insert(compiled[i].notes.begin(), compiled[i].notes.end());
  }
  std::erase_if(units, [](const CompiledFile& unit) { return unit.object.empty(); });
  while (build.library.empty()) {
    build.Definitions::operator=(
        chooseDefinitions(solution, units, linker_.hooks(), variant.favourite));
    const Linkage linkage = linker_.link(build, {}, jobs);
    build.library = linkage.library;
    if (linkage.culprit.empty()) continue;
    build.errors.push_back({linkage.culprit, printable(linkage.culprit) + ": " + linkage.error});
    std::erase_if(units, [&](const CompiledFile& unit) { return unit.file == linkage.culprit; });
  }
  for (CompileError& error : build.errors) {
    findLostHooks(error, inUtf8(solution.files.at(error.file)));
  }
  build.notes.insert(build.notes.end(), notes.begin(), notes.end());
  build.hangs = std::make_shared<HangWatch>(solution.files);
  return build;
}

/// Of a file that does not compile there is only its text to go by. Its own name counts too, as
/// the slip may be in the very line that names a hook.
void Builder::findLostHooks(CompileError& error, const std::string& source) const {
  if (isTaskFile(error.file, assignment_)) error.taskFiles.insert(plainName(error.file));
  const std::string code = bareCode(source);
  for (const Hook& hook : assignment_.hooks) {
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

bool Builder::hasWork(const Build& build, const std::string& hook) const {
  if (!build.hooks.contains(hook)) return false;
  const CompiledFile& unit =
      *std::ranges::find(build.units, build.hooks.at(hook), &CompiledFile::file);
  return bodyOf(unit.object, unit.symbols, hook, confinement_) == Body::Work;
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
  StandIns standIns{&reference(), {}, {}};
  for (const auto& [hook, path] : reference().hooks) {
    const std::string file = plainName(path);
    // A spare must not bring in a method that the solution has not chosen.
    const bool isSpare = path.starts_with(spareFolder);
    const std::string name = nameInSource(hook);
    const bool isLost = std::ranges::any_of(build.errors, [&](const CompileError& error) {
      if (error.isWritten.contains(name)) return error.isWritten.at(name);
      return !isSpare && plainName(error.file) == file;
    });
    const bool worked = hasWork(build, hook);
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
