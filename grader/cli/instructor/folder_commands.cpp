// The commands that start a folder for an instructor to edit: a course, or an assignment.
#include "grader/authoring/starts/assignment_copy.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/system/installation.hpp"

namespace tumble {
namespace {

ExitCode runInit(const Arguments& given) {
  const Assignment assignment = Assignment::load(given.assignment);
  requireWritable(fs::path(given.out) / assignment.name / "rubric.toml");
  const std::vector<fs::path> written = initCourse(given.out, assignment);
  for (const fs::path& file : written) fmt::print("wrote {}\n", file.string());
  if (written.empty()) fmt::print("The course is already there, and was left as it is.\n");
  fmt::print(
      "Keep this folder from students. Next: tumble grade DOWNLOAD.zip --course {}{} --out "
      "marks\n",
      shellWord(given.out), chosenMarking(given).replayFlags);
  return Success;
}

const bool initRegistered = registerSubcommand(
    {"init",
     "Make a course folder: rubric, secret seed, deadline and overrides",
     {"tumble init course"},
     {{"DIR", &Arguments::out, "The folder; files that are already there are kept", "", true},
      assignmentOption},
     runInit});

/// The name becomes folders beside Tumble's own, in a kit, and the names of CMake targets.
void requireUsableName(const std::string& name) {
  if (name.empty() || name.size() > 40 || name[0] < 'a' ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    throw InputError(
        "'{}': a name starts with a small letter, and has at most 40 of those, digits, - and _. "
        "To choose the folder, use --out",
        name);
  }
  if (name == "course") throw InputError("'course' is taken by a kit's grader/course");
  for (const char* folder : {"base", "grader", "reference", "videos"}) {
    if (!exists(sourceFolder() / folder / name)) continue;
    throw InputError("'{}' is taken by Tumble's own {}/{}", name, folder, name);
  }
}

ExitCode runNew(const Arguments& given) {
  const std::string& name = given.newName;
  requireUsableName(name);
  const fs::path folder =
      absolute(fs::path(given.out.empty() ? name : given.out)).lexically_normal();
  if (contains(folder.string(), ":")) {
    throw InputError(folder.string() + ": a folder in TUMBLE_PATH can have no ':' in its path");
  }
  requireWritable(folder / "README.md");
  FileTree files = given.original.empty() ? skeletonNamed(name)
                                          : copyNamed(name, Assignment::load(given.original));
  files["README.md"] = readFile(sourceFolder() / "docs/new-assignment.md");
  writeNewFolder(files, folder);
  fmt::print(
      "Wrote the assignment {0} in {1}. Its README.md is the guide. Next:\n"
      "  export TUMBLE_PATH={2}\n  tumble check --assignment {0} --solution reference\n",
      name, folder.string(), shellWord(folder));
  return Success;
}

const bool newRegistered = registerSubcommand(
    {"new",
     "Start an assignment of your own, from a small one that works or from a copy",
     {"tumble new springs", "tumble new mechanics --from rigid-bodies",
      "tumble new springs --out ~/teaching/springs"},
     {{"NAME", &Arguments::newName, "The assignment's name", "", true},
      {"--from", &Arguments::original, "Start from a copy of this assignment", "ASSIGNMENT"},
      {"--out", &Arguments::out, "A new or empty folder to write it in (default: NAME)", "DIR"}},
     runNew});

}  // namespace
}  // namespace tumble
