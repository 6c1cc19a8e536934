#include "grader/engine/compile/compiler.hpp"

#include <fmt/core.h>

#include <csignal>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/engine/compile/first_error.hpp"
#include "grader/engine/compile/includes.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr int compilerSeconds = 60;
constexpr int compilerMegabytes = 3072;

std::string preludeOf(const Assignment& assignment) {
  return fmt::format(
      "#include \"base/{}/hooks.hpp\"\n#include \"grader/engine/compile/prelude.hpp\"\n",
      assignment.name);
}

std::string hashOfBase(const Assignment& assignment) {
  std::vector<std::string> texts{sourceFolder(), assignment.root, preludeOf(assignment),
                                 readFile(sourceFolder() / "grader/engine/compile/prelude.hpp"),
                                 readFile(eigenFolder() / "Eigen/src/Core/util/Macros.h")};
  for (const fs::path& folder :
       {sourceFolder() / "base/physics", assignment.root / "base" / assignment.name}) {
    for (const auto& [path, content] : readSourceTree(folder)) {
      if (!isUnit(path)) texts.push_back(content);
    }
  }
  return hashOf(texts);
}

bool ranOutOfTime(const Finished& result) {
  return result.signal == SIGXCPU || result.cpuSeconds >= compilerSeconds - 1;
}

/// If the error is at an #include of a header that is not there, takes that line out and says so.
/// A path that leads away from the solution is never passed over.
std::optional<std::string> leaveOutHeader(const std::string& output, FileTree& sources) {
  const std::optional<SourceLine> place = placeOfError(output, sources);
  if (!place) return {};
  std::vector<std::string> lines = split(sources.at(place->file), '\n');
  const auto name =
      place->number <= lines.size() ? includeIn(lines[place->number - 1]) : std::nullopt;
  if (!name || name->starts_with('/') || contains(*name, "../..") || isUnit(*name) ||
      includedFile(*name, place->file, sources)) {
    return {};
  }
  lines[place->number - 1].clear();
  sources[place->file] = join(lines, "\n") + "\n";
  return fmt::format("{} includes {}, which is not there. It was compiled without it.",
                     printable(place->file), printable(*name));
}

}  // namespace

Limits toolLimits(Confinement confinement) {
  return {compilerSeconds, compilerMegabytes, confinement};
}

struct Compiler::Job {
  std::string file;
  FileTree sources;
  std::string place;  ///< where the debug information says that they are
  fs::path object{};
  std::vector<std::string> notes{};

  std::string errorIn(const Finished& refusal) const {
    std::string error = firstCompileError(refusal.output, sources);
    if (!placeOfError(refusal.output, sources)) {
      error = fmt::format("{}: the compiler gave up. It may use {} MB of memory.\n{}",
                          printable(file), compilerMegabytes, error);
    }
    for (const std::string& note : notes) error += "\n" + note;
    return error;
  }
};

Compiler::Compiler(const Assignment& assignment, Profile profile, Confinement confinement)
    : assignment_(assignment),
      profile_(profile),
      confinement_(confinement),
      first_(Toolchain::find(profile)),
      second_(first_.other(profile)),
      baseHash_(hashOfBase(assignment)) {}

std::string Compiler::keyOf(const Toolchain& toolchain) const {
  return hashOf({baseHash_, toolchain.program, toolchain.version, hashOf(toolchain.compileFlags)});
}

Compilation Compiler::compile(const Solution& solution, const std::string& file) const {
  Compilation result;
  // A debugger has to find the real files. Otherwise the place is left out, so that equal files of
  // different students compile once.
  Job job{file, sourcesFor(file, solution.files, assignment_, &result.notes),
          profile_ == Profile::Debug ? fs::absolute(solution.folder).string() : solutionMarker};
  // What an open compiler made may hold files that a confined one could not have read.
  const std::string key = hashOf({keyOf(first_), std::to_string(static_cast<int>(confinement_)),
                                  job.place, file, Solution{job.sources, {}, {}}.hash()});
  if (const std::lock_guard lock(mutex_); refusals_.contains(key)) {
    return {{}, refusals_.at(key), {}};
  }
  result.object = cached(key + ".o", [&](const fs::path& object) {
    job.object = object;
    result.error = refusalOf(job);
    if (result.error.empty() && !job.notes.empty()) {
      cachedText(key + ".txt", [&] { return join(job.notes, "\n"); });
    }
    return result.error.empty();
  });
  if (result.object.empty()) {
    const std::lock_guard lock(mutex_);
    return {{}, refusals_[key] = result.error, {}};
  }
  if (const fs::path notes = fs::path(result.object).replace_extension(".txt"); exists(notes)) {
    for (const std::string& note : split(readFile(notes), '\n')) result.notes.push_back(note);
  }
  return result;
}

/// Makes the job's object, or says why no compiler does.
std::string Compiler::refusalOf(Job& job) const {
  const Job asWritten = job;
  const Finished refusal = runLeavingOutAbsentHeaders(first_, job);
  if (refusal.exitCode == 0) return {};
  if (ranOutOfTime(refusal)) {
    return fmt::format("{}: compiling takes more than {} s of CPU time", printable(job.file),
                       compilerSeconds);
  }
  if (!second_) {
    return job.errorIn(refusal) +
           "\nOnly one of g++ and clang++ is installed here. The other may take this.";
  }
  Job again = asWritten;
  const Finished other = runLeavingOutAbsentHeaders(*second_, again);
  // The one that got further has stopped at the real error.
  const auto lineOf = [](const Finished& result, const Job& tried) {
    return placeOfError(result.output, tried.sources).value_or(SourceLine()).number;
  };
  if (other.exitCode != 0) {
    return lineOf(other, again) > lineOf(refusal, job) ? again.errorIn(other)
                                                       : job.errorIn(refusal);
  }
  job = again;
  return {};
}

/// A header of another system, such as windows.h, is mostly included out of habit.
Finished Compiler::runLeavingOutAbsentHeaders(const Toolchain& toolchain, Job& job) const {
  constexpr std::size_t mostHeaders = 12;
  for (;;) {
    Finished result = run(toolchain, job);
    // Without a place in the source, it may be that one of the compiler's own processes was killed.
    if (result.exitCode != 0 && !ranOutOfTime(result) &&
        !placeOfError(result.output, job.sources)) {
      result = run(toolchain, job);
    }
    if (result.exitCode == 0 || job.notes.size() == mostHeaders) return result;
    const std::optional<std::string> note = leaveOutHeader(result.output, job.sources);
    if (!note) return result;
    job.notes.push_back(*note);
  }
}

Finished Compiler::run(const Toolchain& toolchain, const Job& job) const {
  // The compiler reads a copy, so a file that is saved meanwhile cannot get under the wrong key.
  const Workshop workshop(toolLimits(confinement_));
  for (const auto& [path, content] : job.sources) workshop.write(path, content);
  std::vector<std::string> words{toolchain.program};
  words.insert(words.end(), toolchain.compileFlags.begin(), toolchain.compileFlags.end());
  for (const std::string& flag : preludeFlags(toolchain, workshop)) words.push_back(flag);
  words.insert(words.end(),
               {"-iquote", ".", "-idirafter", lastIncludeFolder,
                "-fdebug-prefix-map=" + fs::canonical(workshop.bench()).string() + "=" + job.place,
                "-x", "c++", "-c", "./" + job.file, "-o", ".object"});
  Finished result = workshop.runToVerdict(words);
  if (result.exitCode == 0) workshop.take(".object", job.object);
  return result;
}

/// Makes the precompiled header if need be, and lends it to `workshop`.
std::vector<std::string> Compiler::preludeFlags(const Toolchain& toolchain,
                                                const Workshop& workshop) const {
  const std::string key = keyOf(toolchain);
  const fs::path header = cached(key + ".hpp", [&](const fs::path& file) {
    writeFile(file, preludeOf(assignment_));
    return true;
  });
  const fs::path compiled = cached(key + ".hpp.gch", [&](const fs::path& file) {
    std::vector<std::string> words{toolchain.program};
    words.insert(words.end(), toolchain.compileFlags.begin(), toolchain.compileFlags.end());
    if (toolchain.isClang) {
      // With the headers' text inside it, a confined compiler need not read the headers themselves.
      words.insert(words.end(),
                   {"-fpch-instantiate-templates", "-Xclang", "-fmodules-embed-all-files"});
    }
    words.insert(words.end(), {"-I" + sourceFolder().string(), "-I" + assignment_.root.string(),
                               "-x", "c++-header", header, "-o", file});
    const Finished result = Workshop({10 * compilerSeconds, 0}).runToVerdict(words);
    if (result.exitCode != 0) {
      throw std::runtime_error("cannot compile base/: " + shortened(result.output, 2000));
    }
    return true;
  });
  const std::string lent = workshop.lend(compiled);
  if (toolchain.isClang) return {"-include-pch", lent, "-Xclang", "-fno-validate-pch"};
  return {"-include", workshop.lend(header)};
}

}  // namespace tumble
