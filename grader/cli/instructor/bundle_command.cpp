#include <fmt/core.h>

#include "grader/classroom/course/course.hpp"
#include "grader/classroom/platforms/bundle.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/cli/instructor/class_options.hpp"
#include "grader/engine/checks/catalogue.hpp"

namespace tumble {
namespace {

class BundleCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"bundle",
            "Make the autograder for Gradescope, PrairieLearn or Autolab",
            {"tumble bundle gradescope --course course --out autograder.zip",
             "tumble bundle autolab --course course --out autolab"},
            {{"PLATFORM", &platform_, "gradescope, prairielearn or autolab", "", true},
             {"--out", &out_, "A zip for Gradescope; for the others, a new folder", "PATH", true},
             courseOption(course_),
             assignmentOption(assignment_)}};
  }

  ExitCode run() override {
    platform_ == "gradescope" ? requireWritable(out_) : requireNewFolder(out_);
    const Assignment assignment = Assignment::load(assignment_);
    const Course course = Course::open(course_, assignment_);
    // A slip in the rubric should show now, and not when a student submits.
    if (!course_.empty()) Rubric::read(course.rubricFile, assignment, checkIds(assignment_));
    writeBundle(platform_, assignment, course_, out_);
    if (!course.seedIsSecret) fmt::print(stderr, "{}\n", publicSeedWarning);
    fmt::print("Wrote {}. It holds the reference, so keep it from students.\n", out_);
    return Success;
  }

 private:
  std::string platform_;
  std::string out_;
  std::string course_;
  std::string assignment_ = defaultAssignment;
};

const bool bundleRegistered = registerSubcommand<BundleCommand>();

}  // namespace
}  // namespace tumble
