#include "grader/authoring/kit/kit.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/handout.hpp"
#include "grader/engine/checks/catalogue.hpp"

namespace tumble {
namespace {

ExitCode runStarter(const Arguments& given) {
  const Assignment assignment = Assignment::load(given.assignment);
  const Course course = chosenCourse(given);
  fs::path rubricFile = course.rubricFile;
  if (rubricFile.empty()) rubricFile = assignment.graderFolder() / "rubric.toml";
  const Rubric rubric = Rubric::read(rubricFile, assignment, checkIds(given.assignment));
  const fs::path out = given.out.empty() ? "." : given.out;
  requireWritable(out / "README.md");
  const FileTree kit = assembleKit(assignment, rubric, course);
  if (const std::string text = unlistedChecks(assignment, rubric); !text.empty())
    Progress().say(text);
  writeNewFolder(kit, out);
  fmt::print(
      "Wrote a kit of {} files in {}, as revision {}.\nIts handout is {}.\nStudents start with: "
      "{}\n",
      kit.size(), out.string(), course.revision,
      (out / "docs/handouts" / (given.assignment + ".html")).string(),
      shellWord(out / "scripts/setup"));
  if (!given.course.empty())
    fmt::print(
        "If it replaces a kit that students have, it needs a new [[fix]] in settings.toml.\n");
  return Success;
}

const bool docsMakerRegistered = registerDocsMaker(assembleDocs);

const bool starterRegistered = registerSubcommand(
    {"starter",
     "Write the kit that students get",
     {"tumble starter --out kit", "tumble starter --course my-course --out kit"},
     {{"--out", &Arguments::out, "A new or empty folder to write the kit in", "DIR", true},
      assignmentOption,
      {"--course", &Arguments::course, "Make the assignment as this course sets it", "DIR"}},
     runStarter});

}  // namespace
}  // namespace tumble
