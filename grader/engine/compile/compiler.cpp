#include "grader/engine/compile/compiler.hpp"

#include <fmt/format.h>

#include <csignal>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/engine/compile/first_error.hpp"
#include "grader/engine/compile/includes.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string preludeOf(const Assignment& assignment) {
  return fmt::format(
      "#include \"base/{}/hooks.hpp\"\n#include \"grader/engine/compile/prelude.hpp\"\n",
      assignment.name);
}

std::string hashOfBase(const Assignment& assignment) {
  std::vector<std::string> texts{sourceFolder(), assignment.root, preludeOf(assignment),
                                 readFile(sourceFolder() / "grader/engine/compile/prelude.hpp"),
                                 readFile(eigenFolder() / "Eigen/src/Core/util/Macros.h")};
  for (const fs::path& folder : {sourceFolder() / "base/physics", sourceFolder() / "base/geometry",
                                 assignment.root / "base" / assignment.name}) {
    for (const auto& [path, content] : readSourceTree(folder)) {
      if (!isUnit(path)) texts.push_back(content);
    }
  }
  return hashOf(texts);
}

std::string keyOf(const Compiler& compiler, const Toolchain& toolchain) {
  return hashOf(
      {compiler.baseHash, toolchain.program, toolchain.version, hashOf(toolchain.compileFlags)});
}

/// Makes the precompiled header if need be, and lends it to `workshop`.
Words preludeFlags(const Compiler& compiler, const Toolchain& toolchain, const Workshop& workshop) {
  const std::string key = keyOf(compiler, toolchain);
  const fs::path& root = compiler.assignment.root;
  const fs::path header = cachedFile(key + ".hpp", [&] { return preludeOf(compiler.assignment); });
  const fs::path compiled = cached(key + ".hpp.gch", [&](const fs::path& file) {
    Words words = concatenated({{toolchain.program}, toolchain.compileFlags});
    if (toolchain.isClang) {
      // With the headers' text inside it, a confined compiler need not read the headers themselves.
      words.insert(words.end(),
                   {"-fpch-instantiate-templates", "-Xclang", "-fmodules-embed-all-files"});
    }
    words.insert(words.end(), {"-I" + sourceFolder().string(), "-I" + root.string(), "-c", "-x",
                               "c++-header", header, "-o", file});
    const Finished result = Workshop(Confinement::Off, 10 * toolSeconds, 0).runToVerdict(words);
    if (result.exitCode == 0) return;
    throw std::runtime_error("cannot compile base/: " + shortened(result.output, 2000));
  });
  const std::string lent = workshop.lend(compiled);
  if (toolchain.isClang) return {"-include-pch", lent, "-Xclang", "-fno-validate-pch"};
  return {"-include", workshop.lend(header)};
}

/// One compiler's try at a file.
struct Job {
  std::string file;
  FileTree sources;
  std::string folder;  ///< where the debug information says that they are
  fs::path object{};
  std::vector<std::string> notes{};
  bool failed = false;
  bool ranOutOfTime = false;
  FirstError error{};

  /// A header of another system, such as windows.h, is mostly included out of habit.
  void runLeavingOutAbsentHeaders(const Compiler& compiler, const Toolchain& toolchain) {
    constexpr std::size_t mostHeaders = 12;
    do {
      runOnce(compiler, toolchain);
      // Without a place in the source, one of the compiler's own processes may have been killed.
      if (failed && !ranOutOfTime && !error.place) runOnce(compiler, toolchain);
    } while (failed && notes.size() < mostHeaders && leaveOutHeader());
  }

  void runOnce(const Compiler& compiler, const Toolchain& toolchain) {
    // The compiler reads a copy, so a file that is saved meanwhile cannot get under the wrong key.
    const Workshop workshop(compiler.confinement);
    for (const auto& [path, content] : sources) workshop.write(path, content);
    Words words = concatenated(
        {{toolchain.program}, toolchain.compileFlags, preludeFlags(compiler, toolchain, workshop)});
    words.insert(words.end(),
                 {"-iquote", ".", "-idirafter", lastIncludeFolder,
                  "-fdebug-prefix-map=" + fs::canonical(workshop.bench()).string() + "=" + folder,
                  "-x", "c++", "-c", "./" + file, "-o", ".object"});
    const Finished result = workshop.runToVerdict(words);
    failed = result.exitCode != 0;
    ranOutOfTime = result.signal == SIGXCPU || result.cpuSeconds >= toolSeconds - 1;
    error = firstCompileError(result.output, sources);
    if (!failed) workshop.take(".object", object);
  }

  /// If the error is at an #include of a header that is not there, takes that line out and says so.
  /// A path that leads away from the solution is never passed over.
  bool leaveOutHeader() {
    if (!error.place) return false;
    const auto& [includer, number] = *error.place;
    std::vector<std::string> lines = split(sources.at(includer), '\n');
    const auto name = number <= lines.size() ? includeIn(lines[number - 1]) : std::nullopt;
    if (!name || name->starts_with('/') || contains(*name, "../..")) return false;
    if (isUnit(*name) || includedFile(*name, includer, sources)) return false;
    lines[number - 1].clear();
    sources[includer] = join(lines, "\n") + "\n";
    notes.push_back(fmt::format("{} includes {}, which is not there. It was compiled without it.",
                                printable(includer), printable(*name)));
    return true;
  }

  std::size_t lineReached() const { return error.place ? error.place->number : 0; }

  std::string refusal() const {
    std::string text = join(concatenated({{error.message}, notes}), "\n");
    if (error.place) return text;
    return fmt::format("{}: the compiler gave up. It may use {} MB of memory.\n{}", printable(file),
                       toolMegabytes, text);
  }
};

/// Makes the job's object, or says why no compiler does.
std::string refusalOf(const Compiler& compiler, Job& job) {
  Job again = job;
  job.runLeavingOutAbsentHeaders(compiler, compiler.first);
  if (!job.failed) return {};
  if (job.ranOutOfTime) {
    return fmt::format("{}: compiling takes more than {} s of CPU time", printable(job.file),
                       toolSeconds);
  }
  if (!compiler.second()) {
    return job.refusal() +
           "\nOnly one of g++ and clang++ is installed here. The other may take this.";
  }
  again.runLeavingOutAbsentHeaders(compiler, *compiler.second());
  // The one that got further has stopped at the real error.
  const bool saysMore = again.lineReached() == job.lineReached() && again.error.namesCure;
  if (!again.failed || again.lineReached() > job.lineReached() || saysMore) job = again;
  return job.failed ? job.refusal() : "";
}

}  // namespace

Compiler::Compiler(Assignment subject, Profile chosen, Confinement guard)
    : assignment(std::move(subject)),
      profile(chosen),
      confinement(guard),
      baseHash(hashOfBase(assignment)) {}

CompiledFile Compiler::compile(const Solution& solution, const std::string& file) const {
  CompiledFile unit{.file = file, .confinement = confinement, .format = first.format};
  // A debugger has to find the real files. Otherwise the place is left out, so that equal files of
  // different students compile once.
  Job job{file, sourcesFor(file, solution.files, assignment, &unit.notes),
          profile == Profile::Debug ? fs::absolute(solution.folder).string() : solutionMarker};
  // What an open compiler made may hold files that a confined one could not have read.
  const std::string key =
      hashOf({keyOf(*this, first), std::to_string(static_cast<int>(confinement)), job.folder, file,
              Solution{job.sources, {}, {}}.hash()});
  if (const std::lock_guard lock(mutex_); refusals_.contains(key)) {
    return {file, confinement, {}, refusals_.at(key)};
  }
  unit.object = cached(key + ".o", [&](const fs::path& object) {
    job.object = object;
    unit.error = refusalOf(*this, job);
    if (job.failed || job.notes.empty()) return;
    cachedFile(key + ".txt", [&] { return join(job.notes, "\n"); });
  });
  if (unit.object.empty()) {
    const std::lock_guard lock(mutex_);
    return {file, confinement, {}, refusals_[key] = unit.error};
  }
  if (const fs::path notes = fs::path(unit.object).replace_extension(".txt"); exists(notes)) {
    for (const std::string& note : split(readFile(notes), '\n')) unit.notes.push_back(note);
  }
  unit.readSymbols(key);
  return unit;
}

}  // namespace tumble
