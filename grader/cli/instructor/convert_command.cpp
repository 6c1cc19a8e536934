#include <fmt/core.h>

#include <map>

#include "base/input/input_error.hpp"
#include "grader/classroom/platforms/hosted_results.hpp"
#include "grader/classroom/reports/junit.hpp"
#include "grader/cli/command.hpp"
#include "grader/engine/marks/result_json.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

class ConvertCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"convert",
            "Print a result.json in another system's format",
            {"tumble convert junit result.json > junit.xml"},
            {{"FORMAT", &format_, formats, "", true},
             {"RESULT", &file_, "From `tumble grade` or `tumble check --json`", "", true}}};
  }

  ExitCode run() override {
    const std::map<std::string, std::string (*)(const Result&)> writers{
        {"junit", junitXml},
        {"gradescope", gradescopeResults},
        {"prairielearn", prairieLearnResults},
        {"autolab", autolabResults}};
    if (!writers.contains(format_)) {
      throw InputError(fmt::format("unknown format '{}'; choose {}", format_, formats));
    }
    if (!fs::exists(file_) || fs::is_directory(file_)) throw InputError(file_ + ": no such file");
    fmt::print("{}", writers.at(format_)(resultFromJson(readFile(file_), file_)));
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return Success;
  }

 private:
  static constexpr const char* formats = "junit, gradescope, prairielearn or autolab";
  std::string format_;
  std::string file_;
};

const bool convertRegistered = registerSubcommand<ConvertCommand>();

}  // namespace
}  // namespace tumble
