#include "grader/cli/kit_upkeep.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "grader/authoring/updates/journal.hpp"
#include "grader/system/host.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {

bool rebuildIfDue(const fs::path& kit) {
  const fs::path build = kit == sourceFolder() ? libraryFolder().parent_path() : kit / "build";
  if (!exists(rebuildNotice(kit)) || !exists(build / "CMakeCache.txt")) return false;
  fmt::print(stderr, "Building the kit's tumble again, which can take a minute or two.\n");
  const Finished built = run({{"cmake", "--build", build, "--target", "tumble"}});
  if (built.exitCode != 0) {
    throw std::runtime_error(fmt::format(
        "{}\nThe updated kit does not build as it is. Run scripts/setup in it, or go back with "
        "`tumble update --undo`.",
        shortened(join(lastLines(built.output, 12), "\n"), 2000)));
  }
  fs::remove(rebuildNotice(kit));
  return true;
}

void catchUpWithKit(char** words) {
  const fs::path program = ownProgram();
  finishChange(sourceFolder());
  if (!rebuildIfDue(sourceFolder())) return;
  execv(program.c_str(), words);
  throw std::system_error(errno, std::generic_category(), "cannot start " + program.string());
}

}  // namespace tumble
