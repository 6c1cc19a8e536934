#include "grader/engine/compile/toolchain.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// The first line of the answer. Starting a compiler takes a twentieth of the time from a save to
/// its verdict, so its version and target are kept for as long as the program is the same.
std::string ask(const fs::path& program, const std::string& question) {
  const std::string key =
      hashOf({program, fs::canonical(program), std::to_string(file_size(program)),
              fmt::to_string(last_write_time(program).time_since_epoch().count()), question});
  const auto answer = [&] {
    const Finished done = run({{program, question}}, 120);
    if (done.exitCode == 0) return done.output.substr(0, done.output.find('\n'));
    throw std::runtime_error(fmt::format("{} does not work: {}", program.string(), done.output));
  };
  const std::string name = fs::canonical(program).filename();
  const bool isWrapper = !contains(name, "clang") && !contains(name, "g++");
  if (question.starts_with("-print") || isWrapper) return answer();
  return readFile(cachedFile(key + ".txt", answer));
}

std::string sanitizerLibrary(const Toolchain& toolchain) {
  const std::string machine = ask(toolchain.program, "-dumpmachine");
  for (const std::string& name :
       toolchain.isClang ? toolchain.format->sanitizerLibraries : Words{"libasan.so"}) {
    const std::string own = withReplaced(name, "@", machine.substr(0, machine.find('-')));
    std::string library = ask(toolchain.program, "-print-file-name=" + own);
    if (fs::path(library).is_absolute()) return library;
  }
  throw std::runtime_error(
      "AddressSanitizer's library is missing; `tumble doctor` says how to get it");
}

Words sanitizerEnvironment(const Toolchain& toolchain) {
  // Both end in abort, so that the worker reports the stack as it does for any crash.
  const std::string options = "abort_on_error=1:symbolize=0:handle_segv=0:use_sigaltstack=0";
  return {toolchain.format->preloadVariable + "=" + sanitizerLibrary(toolchain),
          "ASAN_OPTIONS=detect_leaks=0:hard_rss_limit_mb=2048:print_legend=0:" + options,
          "UBSAN_OPTIONS=" + options};
}

Words profileFlags(const Toolchain& toolchain, Profile profile) {
  if (profile == Profile::Release) return {"-O2", "-DNDEBUG", "-gdwarf-4", "-g1"};
  // These make the usual slips fail at once, and in the same way on every run.
  Words safety{"-DEIGEN_INITIALIZE_MATRICES_BY_NAN", toolchain.format->libraryAssertions};
  if (toolchain.isClang || std::atoi(ask(toolchain.program, "-dumpversion").c_str()) >= 12) {
    safety.emplace_back("-ftrivial-auto-var-init=pattern");
  }
  const Words sanitizers{"-fsanitize=address,undefined", "-fno-sanitize=vptr",
                         "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"};
  // A write through a pointer that is plainly null would otherwise be left out, with all around it.
  const Words traps{"-fsanitize=return", "-fsanitize-undefined-trap-on-error",
                    "-fno-delete-null-pointer-checks"};
  return concatenated(
      {safety, profile == Profile::Sanitize ? sanitizers : traps,
       profile == Profile::Debug ? Words{"-O0", "-g"} : Words{"-O1", "-gdwarf-4", "-g1"}});
}

Toolchain toolchainOf(const fs::path& program, Profile profile) {
  Toolchain toolchain{program, ask(program, "--version")};
  toolchain.isClang = contains(toolchain.version, "clang");
  const ObjectFormat& format = objectFormatOf(ask(program, "-dumpmachine"));
  toolchain.format = &format;
  const Words sdk = sdkFolder().empty() ? Words() : Words{"-isysroot", sdkFolder()};
  toolchain.compileFlags = concatenated(
      {sdk,
       {"-std=c++20", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off", "-w", "-Wfatal-errors",
        "-pipe", "-isystem", eigenFolder()},
       profileFlags(toolchain, profile),
       // Each function can be kept or left out by itself, and ends in a return unless it is a stub.
       // An endless loop stays one: clang would otherwise take it out, and g++ would not.
       {"-ffunction-sections", "-fdata-sections", "-fno-optimize-sibling-calls",
        "-fno-finite-loops"},
       // clang refuses a narrowing that g++ only warns of, and g++ makes some symbols that cannot
       // be defined twice.
       {toolchain.isClang ? "-Wno-c++11-narrowing" : "-fno-gnu-unique"},
       // clang tries out names that are like a misspelt one, and may then report an error that its
       // own guess causes inside Eigen. g++ is to count columns as clang does.
       {toolchain.isClang ? "-fno-spell-checking" : "-fdiagnostics-column-unit=byte"}});

  toolchain.linkFlags =
      concatenated({sdk, format.libraryFlags, findProgram("ld.lld") ? format.lldFlags : Words(),
                    profile == Profile::Sanitize ? Words{"-fsanitize=address,undefined"}
                                                 : format.completeFlags});
  return toolchain;
}

}  // namespace

Words concatenated(std::initializer_list<Words> lists) {
  Words words;
  for (const Words& list : lists) words.insert(words.end(), list.begin(), list.end());
  return words;
}

Toolchain Toolchain::find(Profile profile) {
  Toolchain toolchain = toolchainOf(findCompiler(), profile);
  if (profile == Profile::Sanitize) toolchain.workerEnvironment = sanitizerEnvironment(toolchain);
  return toolchain;
}

std::optional<Toolchain> Toolchain::other(Profile profile) const {
  const std::optional<fs::path> found = findProgram(isClang ? "g++" : "clang++");
  if (!found) return {};
  Toolchain toolchain = toolchainOf(*found, profile);
  // On macOS, g++ is clang under another name.
  return toolchain.isClang == isClang ? std::nullopt : std::optional(toolchain);
}

}  // namespace tumble
