#include "grader/cli/needs.hpp"

#include <cstdlib>

#include "grader/engine/compile/toolchain.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

#if TUMBLE_GRAPHICS
#include "base/graphics/gl/context.hpp"
#include "base/graphics/passes/font.hpp"
#endif

namespace tumble {
namespace {

std::string aptInstall(const std::string& packages) {
  return "sudo apt-get install " + packages;
}

std::string folderHolding(const fs::path& folder, const std::string& file) {
  if (!exists(folder / file)) throw std::runtime_error("there is no " + (folder / file).string());
  return folder;
}

std::string programOnPath(const std::string& name) {
  if (const auto program = findProgram(name)) return *program;
  throw std::runtime_error(name + " is not on PATH");
}

std::string probeOwnFiles() {
  folderHolding(libraryFolder(), "tumble-worker");
  return folderHolding(sourceFolder(), "grader/engine/compile/prelude.hpp");
}

/// A compiler can be there with no standard library, no linker or no C++20.
std::string probeCompiler() {
  const Toolchain toolchain = Toolchain::find(Profile::Check);
  const ScratchFolder scratch;
  writeFile(scratch.path() / "probe.cpp", "#include <numbers>\ndouble pi = std::numbers::pi;\n");
  Command command{{toolchain.program, "probe.cpp", "-o", "probe.so"}, scratch.path()};
  for (const auto* flags : {&toolchain.compileFlags, &toolchain.linkFlags}) {
    command.words.insert(command.words.end(), flags->begin(), flags->end());
  }
  const Finished result = run(command, 120);
  if (result.exitCode == 0) return toolchain.version;
  throw std::runtime_error(toolchain.program.string() + " cannot build C++20: " +
                           result.output.substr(0, result.output.find('\n')));
}

std::string probeCache() {
  const ScratchFolder scratch(cacheFolder());
  return cacheFolder();
}

std::string probeSanitizers() {
  Toolchain::find(Profile::Sanitize);
  return "AddressSanitizer and UBSan";
}

#if TUMBLE_GRAPHICS
std::string probeEncoder() {
  std::string program = programOnPath("ffmpeg");
  if (contains(run({{program, "-hide_banner", "-encoders"}}, 120).output, "libx264"))
    return program;
  throw std::runtime_error(program + " has no libx264 encoder");
}

std::string probeDrawing() {
  const graphics::OffscreenContext context;
  const graphics::Font font;
  return "OpenGL 3.3 and a font";
}

std::string probeDisplay() {
#ifdef __APPLE__
  return "macOS";
#else
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != 0) return value;
  }
  throw std::runtime_error("neither DISPLAY nor WAYLAND_DISPLAY is set");
#endif
}

std::vector<Need> graphicsNeeds() {
  return {
      {"ffmpeg", "videos", true, aptInstall("ffmpeg"), probeEncoder},
      {"drawing", "videos", true,
       aptInstall("libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri fonts-dejavu-core"), probeDrawing},
      {"display", "tumble view", false, "log in with `ssh -X`, or use `tumble render`",
       probeDisplay}};
}
#else
std::vector<Need> graphicsNeeds() {
  const auto absent = []() -> std::string {
    throw std::runtime_error("this tumble was built without graphics");
  };
  return {{"graphics", "videos and tumble view", false, "scripts/setup", absent}};
}
#endif

}  // namespace

std::vector<Need> machineNeeds() {
  std::vector<Need> needs{
      {"tumble", "everything", true,
       "install Tumble again or, in a folder that was moved, `rm -r build && scripts/setup`",
       probeOwnFiles},
      {"compiler", "building a solution", true, aptInstall("build-essential clang lld"),
       probeCompiler},
      {"Eigen", "building a solution", true, aptInstall("libeigen3-dev"),
       [] { return folderHolding(eigenFolder(), "Eigen/Core"); }},
      {"cache", "building a solution", true, "export TUMBLE_CACHE=\"$(mktemp -d)\"", probeCache},
      {"sanitizers", "tumble check --sanitize", false, aptInstall("libclang-rt-dev libasan8"),
       probeSanitizers},
      {"debugger", "--debug", false, aptInstall("gdb"),
       [] { return programOnPath(findProgram("lldb") ? "lldb" : "gdb"); }}};
  for (Need& need : graphicsNeeds()) needs.push_back(std::move(need));
  if (exists(sourceFolder() / "grader/authoring/kit")) {
    needs.push_back({"KaTeX", "tumble starter", false, aptInstall("libjs-katex"),
                     [] { return folderHolding(katexFolder(), "katex.min.js"); }});
  }
  return needs;
}

}  // namespace tumble
