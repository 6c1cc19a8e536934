#include <fmt/core.h>

#include "grader/classroom/course/course.hpp"
#include "grader/cli/arguments.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

class InitCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"init",
            "Make a course folder: rubric, secret seed, deadline and overrides",
            {"tumble init course"},
            {{"DIR", &folder_, "The folder; files that are already there are kept", "", true},
             assignmentOption(assignment_)}};
  }

  ExitCode run() override {
    const Assignment assignment = Assignment::load(assignment_);
    requireWritable(std::filesystem::path(folder_) / assignment.name / "rubric.toml");
    const std::vector<std::filesystem::path> written = initCourse(folder_, assignment);
    for (const std::filesystem::path& file : written) fmt::print("wrote {}\n", file.string());
    if (written.empty()) fmt::print("The course is already there, and was left as it is.\n");
    fmt::print(
        "Keep this folder from students. Next: tumble grade DOWNLOAD.zip --course {}{} --out "
        "marks\n",
        shellWord(folder_), assignment_ == defaultAssignment ? "" : " --assignment " + assignment_);
    return Success;
  }

 private:
  std::string folder_;
  std::string assignment_ = defaultAssignment;
};

const bool initRegistered = registerSubcommand<InitCommand>();

}  // namespace
}  // namespace tumble
