#include "grader/authoring/updates/update.hpp"
#include "grader/classroom/submissions/kit_manifest.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/kit_upkeep.hpp"
#include "grader/system/installation.hpp"

namespace tumble {
namespace {

void undoUpdate(const fs::path& kit) {
  std::vector<std::string> edited;
  changeKit(kit, undoingChanges(kit, edited));
  const fs::path manifest = kit / manifestPath;
  fmt::print("Your kit is back at revision {}. Another `tumble update --undo` reverses this.\n",
             exists(manifest) ? KitManifest::parse(readFile(manifest), manifest).revision : 1);
  for (const std::string& path : edited)
    fmt::print("You have edited {} since, so it stays.\n", path);
}

void applyUpdate(const fs::path& newer, const fs::path& kit) {
  const KitUpdate update = plannedUpdate(newer, kit);
  if (update.changes.empty())
    return fmt::print("Your kit is already at revision {}.\n", update.revision);
  changeKit(kit, update.changes);
  fmt::print("Your kit is updated, to revision {}. `tumble update --undo` takes that back.\n",
             update.revision);
  for (const std::string& note : update.notes)
    fmt::print("From your instructor: {}\n", printable(note));
  for (const std::string& path : update.newStubs) fmt::print("There is a new stub, {}.\n", path);
  for (const std::string& path : update.kept) {
    fmt::print("Your {0} is kept. The kit's has changed too: compare yours with {0}.new.\n", path);
  }
}

ExitCode runUpdate(const Arguments& given) {
  if (given.newKit.empty() != given.undo) throw InputError("give either the new kit, or --undo");
  const fs::path kit =
      given.kit.empty() ? sourceFolder() : fs::weakly_canonical(fs::absolute(given.kit));
  requireKit(kit);
  finishChange(kit);
  given.undo ? undoUpdate(kit) : applyUpdate(given.newKit, kit);
  std::fflush(stdout);
  rebuildIfDue(kit);
  return Success;
}

const bool updateRegistered = registerSubcommand(
    {"update",
     "Bring your kit up to a newer one, and keep your work",
     {"tumble update ~/Downloads/kit.zip", "tumble update new-kit --kit my-kit",
      "tumble update --undo"},
     {{"NEW_KIT", &Arguments::newKit, "The newer kit, as a zip or a folder"},
      {"--kit", &Arguments::kit, "The kit to update (default: this program's own)", "DIR"},
      {"--undo", &Arguments::undo, "Take back the last update"}},
     runUpdate});

}  // namespace
}  // namespace tumble
