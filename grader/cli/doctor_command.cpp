// What Tumble needs of a machine, and whether this one has it.
#include <cstdlib>

#include "grader/cli/command.hpp"
#include "grader/engine/compile/toolchain.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

#if TUMBLE_GRAPHICS
#include "base/graphics/gl/context.hpp"
#include "base/graphics/passes/font.hpp"
#include "grader/system/host.hpp"
#endif

namespace tumble {
namespace {

struct Need {
  std::string name;
  std::string purpose;  ///< what cannot be done without it
  bool essential;       ///< for checking code and making videos
  std::string remedy;   ///< a command, where there is one

  /// Tries it out. Returns what was found, or throws a std::exception that says what is wrong.
  std::function<std::string()> probe;
};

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
  const std::shared_ptr<void> context = graphics::openOffscreenContext();
  const graphics::Font font;
  return "OpenGL 3.3 and a font";
}

std::string probeDisplay() {
  if (!displayName().empty()) return displayName();
  throw std::runtime_error("neither DISPLAY nor WAYLAND_DISPLAY is set");
}

std::string displayRemedy() {
  if (thisHost() == Host::Wsl) return "in PowerShell, `wsl --update` and then `wsl --shutdown`";
  return "use scripts/view-in-browser in place of `tumble view`, or log in with `ssh -X`";
}
#endif

/// The command that brings these packages, from where this program's other packages are.
std::string installing(const std::string& debian, const std::string& conda) {
  if (const fs::path environment = environmentFolder(); !environment.empty()) {
    return fmt::format("{} install -p {} -c conda-forge {}",
                       findProgram("micromamba") ? "micromamba" : "conda", shellWord(environment),
                       conda);
  }
  if (fs::exists("/etc/debian_version")) return "sudo apt-get install " + debian;
  return "make the conda-forge environment, as docs/first-steps.md says, and run scripts/setup in "
         "it";
}

std::string probeObjectTools() {
  const ObjectFormat& format = nativeObjectFormat();
  std::vector<std::string> names{format.objdump, format.objcopy[0], format.addr2line,
                                 format.dsymutil};
  std::erase(names, "");
  for (const std::string& name : names) programOnPath(name);
  return join(names, ", ");
}

std::vector<Need> machineNeeds() {
  const bool isMac = thisHost() == Host::MacOs;
  const std::string xcode = "xcode-select --install";
  std::vector<Need> needs{
      {"tumble", "everything", true,
       "install Tumble again or, in a folder that was moved, run scripts/setup", probeOwnFiles},
      {"compiler", "building a solution", true,
       isMac && !exists(sdkFolder()) ? xcode + " && scripts/setup"
                                     : installing("build-essential clang lld", "clangxx lld"),
       probeCompiler},
      {"binutils", "building a solution", true,
       installing("binutils", isMac ? "llvm-tools" : "binutils"), probeObjectTools},
      {"Eigen", "building a solution", true, installing("libeigen3-dev", "eigen"),
       [] { return folderHolding(eigenFolder(), "Eigen/Core"); }},
      {"cache", "building a solution", true, "export TUMBLE_CACHE=\"$(mktemp -d)\"", probeCache},
      {"sanitizers", "tumble check --sanitize", false,
       installing("libclang-rt-dev libasan8", "compiler-rt"), probeSanitizers},
      {"debugger", "--debug", false, isMac ? xcode : installing("gdb", "gdb"),
       [] { return programOnPath(findProgram("lldb") ? "lldb" : "gdb"); }}};
#if TUMBLE_GRAPHICS
  needs.push_back(
      {"ffmpeg", "videos", true, installing("ffmpeg", "'ffmpeg=*=gpl*'"), probeEncoder});
  needs.push_back({"drawing", "videos", true,
                   isMac
                       ? "run this on the Mac's own desktop, and not through ssh"
                       : installing("libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri fonts-dejavu-core",
                                    "mesalib fonts-conda-forge"),
                   probeDrawing});
  needs.push_back({"display", "tumble view", false, displayRemedy(), probeDisplay});
#else
  const auto absent = []() -> std::string {
    throw std::runtime_error("this tumble was built without graphics");
  };
  needs.push_back({"graphics", "videos and tumble view", false,
                   "run scripts/setup with root, or in the environment of docs/first-steps.md",
                   absent});
#endif
  if (exists(sourceFolder() / "grader/authoring/kit")) {
    needs.push_back({"KaTeX", "tumble starter", false, "sudo apt-get install libjs-katex",
                     [] { return folderHolding(katexFolder(), "katex.min.js"); }});
  }
  return needs;
}

ExitCode runDoctor(const Arguments& /*given*/) {
  bool ready = true;
  for (const Need& need : machineNeeds()) {
    try {
      fmt::print("ok       {:<11} {}\n", need.name, printable(need.probe()));
    } catch (const std::exception& error) {
      fmt::print("{:<8} {:<11} {}\n", need.essential ? "MISSING" : "optional", need.name,
                 printable(error.what()));
      fmt::print("{0:21}needed for: {1}\n{0:21}fix: {2}\n", "", need.purpose, need.remedy);
      ready &= !need.essential;
    }
  }
  fmt::print("\n{}\n", ready ? "Nothing essential is missing." : "Fix what is MISSING.");
  return ready ? Success : GraderBroke;
}

const bool doctorRegistered = registerSubcommand({"doctor",
                                                  "Name what this machine lacks, and how to get it",
                                                  {"tumble doctor"},
                                                  {},
                                                  runDoctor});

}  // namespace
}  // namespace tumble
