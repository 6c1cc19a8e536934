#include "grader/compile/toolchain.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "grader/system/installation.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Words = std::vector<std::string>;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

std::string ask(const Toolchain& toolchain, const std::string& question) {
  const Finished answer = run({{toolchain.program, question}}, 120);
  if (answer.exitCode != 0) {
    throw std::runtime_error(
        fmt::format("{} does not work: {}", toolchain.program.string(), answer.output));
  }
  return answer.output.substr(0, answer.output.find('\n'));
}

/// Flags that make the usual slips fail at once, and in the same way on every run.
Words safetyFlags(const Toolchain& toolchain) {
  Words flags{"-DEIGEN_INITIALIZE_MATRICES_BY_NAN", "-D_GLIBCXX_ASSERTIONS"};
  if (toolchain.isClang || std::atoi(ask(toolchain, "-dumpversion").c_str()) >= 12) {
    flags.emplace_back("-ftrivial-auto-var-init=pattern");
  }
  return flags;
}

Words sanitizerEnvironment(const Toolchain& toolchain) {
  std::string runtime = "libasan.so";
  if (toolchain.isClang) {
    const std::string machine = ask(toolchain, "-dumpmachine");
    runtime = fmt::format("libclang_rt.asan-{}.so", machine.substr(0, machine.find('-')));
  }
  const std::string library = ask(toolchain, "-print-file-name=" + runtime);
  if (!std::filesystem::path(library).is_absolute()) {
    throw std::runtime_error(runtime +
                             " is missing: on Debian, install libclang-rt-dev or libasan8");
  }
  // Both end in abort, so that the worker reports the stack as it does for any crash.
  const std::string options = "abort_on_error=1:symbolize=0:handle_segv=0:use_sigaltstack=0";
  return {"LD_PRELOAD=" + library,
          "ASAN_OPTIONS=detect_leaks=0:hard_rss_limit_mb=2048:print_legend=0:" + options,
          "UBSAN_OPTIONS=" + options};
}

Words profileFlags(const Toolchain& toolchain, Profile profile) {
  if (profile == Profile::Release) return {"-O2", "-DNDEBUG"};
  Words flags = safetyFlags(toolchain);
  if (profile == Profile::Sanitize) {
    append(flags, {"-fsanitize=address,undefined", "-fno-sanitize=vptr",
                   "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"});
  } else {
    append(flags, {"-fsanitize=return", "-fsanitize-undefined-trap-on-error"});
  }
  append(flags, profile == Profile::Debug ? Words{"-O0", "-g"} : Words{"-O1", "-gdwarf-4", "-g1"});
  return flags;
}

}  // namespace

Toolchain Toolchain::find(Profile profile) {
  Toolchain toolchain;
  toolchain.program = findCompiler();
  toolchain.version = ask(toolchain, "--version");
  toolchain.isClang = contains(toolchain.version, "clang");

  toolchain.compileFlags = {
      "-std=c++20",     "-fPIC",      "-fvisibility=hidden", "-ffp-contract=off", "-w",
      "-Wfatal-errors", "-pipe",

      "-isystem",       eigenFolder()};
  append(toolchain.compileFlags, profileFlags(toolchain, profile));
  // By default clang refuses what g++ only warns of; a mark must not depend on which is installed.
  if (toolchain.isClang) toolchain.compileFlags.emplace_back("-Wno-c++11-narrowing");

  toolchain.linkFlags = {"-shared", "-pthread"};
#ifdef __linux__
  if (findProgram("ld.lld")) toolchain.linkFlags.emplace_back("-fuse-ld=lld");
  if (profile != Profile::Sanitize) toolchain.linkFlags.emplace_back("-Wl,--no-undefined");
#endif
  if (profile == Profile::Sanitize) {
    toolchain.linkFlags.emplace_back("-fsanitize=address,undefined");
    toolchain.workerEnvironment = sanitizerEnvironment(toolchain);
  }
  return toolchain;
}

}  // namespace tumble
