#include <fmt/core.h>

#include "grader/classroom/course/course.hpp"
#include "grader/classroom/platforms/similarity.hpp"
#include "grader/classroom/submissions/contents.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/instructor/class_options.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"

namespace tumble {
namespace {

class SimilarityCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"similarity",
            "Lay out the class's code for JPlag and Dolos, with the stubs as the template",
            {"tumble similarity download.zip --out similarity"},
            {inputsOption(inputs_),
             {"--out", &out_, "A new folder", "DIR", true},
             courseOption(course_),
             assignmentOption(assignment_)}};
  }

  ExitCode run() override {
    requireNewFolder(out_);
    requireOutside(out_, inputs_);
    const Assignment assignment = Assignment::load(assignment_);
    const Course course = Course::open(course_, assignment_);
    const Intake intake = findSubmissions(inputs_);
    SimilarityExport layout(out_, readSolution(assignment.root / "student", assignment));
    Progress progress;
    for (const std::string& warning : intake.warnings) progress.say(warning);
    std::size_t done = 0;
    for (const Submission& submission : intake.submissions) {
      progress.show("reading " + submission.student.id, done++, intake.submissions.size());
      const ScratchFolder scratch(out_);
      const Contents contents = readContents(submission, assignment, course.limits, scratch.path());
      if (contents.solution) {
        layout.add(submission.student, *contents.solution);
      } else {
        progress.say(submission.student.id + " is left out: " + contents.problem);
      }
    }
    layout.finish();
    progress.say(
        fmt::format("In {0}/jplag, run: java -jar jplag.jar -l cpp -bc template submissions\n"
                    "In {0}/dolos, run: dolos run -l cpp -i template.cpp info.csv",
                    out_));
    return Success;
  }

 private:
  std::vector<std::string> inputs_;
  std::string out_;
  std::string course_;
  std::string assignment_ = defaultAssignment;
};

const bool similarityRegistered = registerSubcommand<SimilarityCommand>();

}  // namespace
}  // namespace tumble
