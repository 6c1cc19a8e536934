#include "grader/compile/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <tuple>

#include "grader/assignment/assignment_code.hpp"
#include "grader/compile/build_cache.hpp"
#include "grader/compile/first_error.hpp"
#include "grader/compile/includes.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/parallel.hpp"
#include "grader/system/text.hpp"
#include "grader/worker/crash_report.hpp"

namespace tumble {
namespace {

constexpr int compilerSeconds = 60;
constexpr int compilerMegabytes = 3072;
constexpr std::size_t maxUnits = 200;

Limits compilerLimits(Confinement confinement) {
  return {compilerSeconds, compilerMegabytes, confinement};
}

std::string preludeOf(const Assignment& assignment) {
  return fmt::format("#include \"base/{}/hooks.hpp\"\n#include \"grader/compile/prelude.hpp\"\n",
                     assignment.name);
}

std::string sharedKey(const Assignment& assignment, const Toolchain& toolchain) {
  std::vector<std::string> texts = toolchain.compileFlags;
  texts.insert(texts.end(),
               {sourceFolder(), assignment.root, toolchain.program, toolchain.version,
                preludeOf(assignment), readFile(sourceFolder() / "grader/compile/prelude.hpp"),
                readFile(eigenFolder() / "Eigen/src/Core/util/Macros.h")});
  for (const fs::path& folder :
       {sourceFolder() / "base/physics", assignment.root / "base" / assignment.name}) {
    for (const auto& [path, content] : readSourceTree(folder)) {
      if (!isUnit(path)) texts.push_back(content);
    }
  }
  return hashOf(texts);
}

/// The files to compile. A leftover stub must not hide a hook that was written in another file, and
/// a spare copy must not hide the file that has the stub's name.
std::vector<std::string> unitsInLinkOrder(const Solution& solution, const Assignment& assignment) {
  std::vector<std::tuple<bool, bool, std::string>> ranked;
  for (const auto& [path, content] : solution.files) {
    if (isUnit(path)) ranked.emplace_back(holdsStub(content), !isTaskFile(path, assignment), path);
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<std::string> units;
  units.reserve(ranked.size());
  for (const auto& entry : ranked) units.push_back(std::get<2>(entry));
  return units;
}

/// The limit that a compiler has run into, or nothing.
std::string limitPassed(const Finished& result) {
  if (result.signal == SIGXCPU || result.cpuSeconds >= compilerSeconds - 1) {
    return fmt::format("{} s of CPU time", compilerSeconds);
  }
  if (contains(result.output, "out of memory") || contains(result.output, "memory exhausted")) {
    return fmt::format("{} MB of memory", compilerMegabytes);
  }
  const bool tooLarge = result.signal == SIGXFSZ || contains(result.output, "File size limit");
  return tooLarge ? "the room that is allowed for its output" : "";
}

/// The unit that a linker blames first. For a symbol defined twice, it is the later of the two.
auto blamedUnit(std::vector<CompiledFile>& units, const std::string& output) {
  const auto mention = [&](const CompiledFile& unit) {
    return output.find(unit.object.filename());
  };
  auto first = std::min_element(units.begin(), units.end(), [&](const auto& a, const auto& b) {
    return mention(a) < mention(b);
  });
  if (first == units.end() || mention(*first) == std::string::npos) return units.end();
  if (contains(firstLinkError(output), "undefined")) return first;
  for (auto unit = first; unit != units.end(); ++unit) {
    if (mention(*unit) != std::string::npos) first = unit;
  }
  return first;
}

}  // namespace

Builder::Builder(Assignment assignment, Profile profile, Confinement confinement)
    : assignment_(std::move(assignment)),
      profile_(profile),
      confinement_(confinement),
      toolchain_(Toolchain::find(profile)),
      key_(sharedKey(assignment_, toolchain_)),
      service_(loadAssignmentCode(assignment_.name).service),
      serviceHash_(hashOf({readFile(service_)})) {
  pruneCache();
}

Build Builder::build(const Solution& solution, int jobs, Progress& progress) const {
  const std::vector<std::string> files = unitsInLinkOrder(solution, assignment_);
  std::vector<fs::path> objects(files.size());
  std::vector<std::string> errors(files.size());
  std::atomic<std::size_t> done = 0;
  inParallel(files.size(), jobs, [&](std::size_t i) {
    progress.show("compiling " + files[i], done, files.size());
    if (i < maxUnits) {
      objects[i] = compile(solution, files[i], errors[i]);
    } else {
      errors[i] = fmt::format("{}: a solution may have at most {} source files",
                              printable(files[i]), maxUnits);
    }
    ++done;
  });

  Build build;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (objects[i].empty()) build.errors.push_back({files[i], errors[i]});
    if (!objects[i].empty()) build.units.push_back({files[i], objects[i]});
  }
  for (std::string output; (build.library = link(build.units, output)).empty();) {
    const auto unit = blamedUnit(build.units, output);
    if (unit == build.units.end()) throw std::runtime_error("cannot link: " + output);
    build.errors.push_back({unit->file, printable(unit->file) + ": " + firstLinkError(output)});
    build.units.erase(unit);
  }
  return build;
}

fs::path Builder::withStandIns(const Build& build, const std::vector<std::string>& files) const {
  const Solution reference = readSolution(assignment_.referenceFolder(), assignment_);
  std::vector<CompiledFile> units;
  std::string error;
  for (const std::string& file : files) {
    units.push_back({file, compile(reference, file, error)});
    if (!error.empty()) throw std::runtime_error("the reference does not compile: " + error);
  }
  for (const CompiledFile& unit : build.units) units.push_back(unit);
  fs::path library = link(units, error);
  if (library.empty()) throw std::runtime_error("cannot link with the reference: " + error);
  return library;
}

/// Makes the precompiled header if need be, and lends it to `workshop`.
std::vector<std::string> Builder::preludeFlags(const Workshop& workshop) const {
  const fs::path header = cached(key_ + ".hpp", [&](const fs::path& file) {
    writeFile(file, preludeOf(assignment_));
    return true;
  });
  const fs::path compiled = cached(key_ + ".hpp.gch", [&](const fs::path& file) {
    std::vector<std::string> arguments = toolchain_.compileFlags;
    if (toolchain_.isClang) {
      // With the headers' text inside it, a confined compiler need not read the headers themselves.
      arguments.insert(arguments.end(),
                       {"-fpch-instantiate-templates", "-Xclang", "-fmodules-embed-all-files"});
    }
    arguments.insert(arguments.end(),
                     {"-I" + sourceFolder().string(), "-I" + assignment_.root.string(), "-x",
                      "c++-header", header, "-o", file});
    const Finished result = runCompiler(Workshop({10 * compilerSeconds, 0}), arguments);
    if (result.exitCode != 0) {
      throw std::runtime_error("cannot compile base/: " + shortened(result.output, 2000));
    }
    return true;
  });
  const std::string lent = workshop.lend(compiled);
  if (toolchain_.isClang) return {"-include-pch", lent, "-Xclang", "-fno-validate-pch"};
  return {"-include", workshop.lend(header)};
}

/// Returns the object file or, with `error` set, an empty path.
fs::path Builder::compile(const Solution& solution, const std::string& file,
                          std::string& error) const {
  // A debugger has to find the real files. Otherwise the place is left out, so that equal files of
  // different students compile once.
  const std::string place =
      profile_ == Profile::Debug ? fs::absolute(solution.folder).string() : solutionMarker;
  const FileTree sources = sourcesFor(file, solution.files, assignment_);
  // What an open compiler made may hold files that a confined one could not have read.
  const std::string guard = confinement_ == Confinement::On ? "confined" : "open";
  const std::string key = hashOf({key_, guard, place, file, Solution{sources, {}, {}}.hash()});

  return cached(key + ".o", [&](const fs::path& object) {
    // The compiler reads a copy, so a file that is saved meanwhile cannot get under the wrong key.
    const Workshop workshop(compilerLimits(confinement_));
    for (const auto& [path, content] : sources) workshop.write(path, content);
    std::vector<std::string> arguments = toolchain_.compileFlags;
    for (const std::string& flag : preludeFlags(workshop)) arguments.push_back(flag);
    arguments.insert(
        arguments.end(),
        {"-iquote", ".",
         "-fdebug-prefix-map=" + fs::canonical(workshop.bench()).string() + "=" + place, "-x",
         "c++", "-c", "./" + file, "-o", ".object"});
    const Finished result = runCompiler(workshop, arguments);
    if (result.exitCode == 0) {
      workshop.take(".object", object);
    } else if (const std::string limit = limitPassed(result); !limit.empty()) {
      error = fmt::format("{}: compiling takes more than {}", printable(file), limit);
    } else {
      error = firstCompileError(result.output, sources);
    }
    return result.exitCode == 0;
  });
}

/// Returns the library or, with the linker's `output` set, an empty path.
fs::path Builder::link(const std::vector<CompiledFile>& units, std::string& output) const {
  std::vector<std::string> objects;
  for (const CompiledFile& unit : units) {
    // A student's file may be the very same as the reference's that stands in for it.
    if (std::count(objects.begin(), objects.end(), unit.object) == 0)
      objects.push_back(unit.object);
  }
  const std::string key =
      hashOf({key_, serviceHash_, hashOf(toolchain_.linkFlags), hashOf(objects)});
  return cached(key + ".so", [&](const fs::path& library) {
    const Workshop workshop(compilerLimits(confinement_));
    std::vector<std::string> arguments = toolchain_.linkFlags;
    for (const std::string& object : objects) arguments.push_back(workshop.lend(object));
    const std::string service = workshop.lend(service_);
#ifdef __APPLE__
    arguments.insert(arguments.end(), {"-force_load", service});
#else
    arguments.insert(arguments.end(), {"-Wl,--whole-archive", service, "-Wl,--no-whole-archive"});
#endif
    arguments.insert(arguments.end(), {"-o", "library"});
    const Finished result = runCompiler(workshop, arguments);
    output = result.output;
    if (result.exitCode == 0) workshop.take("library", library);
    return result.exitCode == 0;
  });
}

Finished Builder::runCompiler(const Workshop& workshop, std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), toolchain_.program);
  Finished result = workshop.run(arguments);
  const bool machineAtFault = result.exitCode == 125 || result.signal == SIGKILL ||
                              result.signal == SIGALRM ||
                              contains(result.output, "No space left on device") ||
                              contains(result.output, "Disk quota exceeded") ||
                              contains(result.output, "Killed signal terminated") ||
                              contains(result.output, "unable to execute command");
  if (result.exitCode != 0 && machineAtFault && limitPassed(result).empty()) {
    throw std::runtime_error("the compiler could not do its work: " +
                             shortened(result.output, 400));
  }
  return result;
}

}  // namespace tumble
