#include <fmt/core.h>

#include "grader/authoring/kit/kit.hpp"
#include "grader/classroom/course/course.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class StarterCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"starter",
            "Write the kit that students get",
            {"tumble starter --out kit", "tumble starter --course my-course --out kit"},
            {{"--out", &out_, "A new or empty folder to write the kit in", "DIR", true},
             assignmentOption(assignment_),
             {"--course", &course_, "Take the points from this course's rubric", "DIR"}}};
  }

  ExitCode run() override {
    const Assignment assignment = Assignment::load(assignment_);
    fs::path rubricFile = Course::open(course_, assignment_).rubricFile;
    if (rubricFile.empty()) rubricFile = assignment.graderFolder() / "rubric.toml";
    const Rubric rubric = Rubric::read(rubricFile, assignment, checkIds(assignment_));
    const fs::path out = out_.empty() ? "." : out_;
    requireWritable(out / "README.md");
    const FileTree kit = assembleKit(assignment, rubric);
    writeKit(kit, out);
    fmt::print("Wrote a kit of {} files in {}.\nIts handout is {}.\nStudents start with: {}\n",
               kit.size(), out.string(), (out / "docs/handouts" / (assignment_ + ".html")).string(),
               shellWord(out / "scripts/setup"));
    return Success;
  }

 private:
  std::string out_;
  std::string assignment_ = defaultAssignment;
  std::string course_;
};

const bool starterRegistered = registerSubcommand<StarterCommand>();

}  // namespace
}  // namespace tumble
