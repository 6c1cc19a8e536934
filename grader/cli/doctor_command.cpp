#include <fmt/core.h>

#include "grader/cli/command.hpp"
#include "grader/cli/needs.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Prints the outcome, and returns whether the need is met.
bool examine(const Need& need) {
  try {
    fmt::print("ok       {:<11} {}\n", need.name, printable(need.probe()));
    return true;
  } catch (const std::exception& error) {
    fmt::print("{:<8} {:<11} {}\n", need.essential ? "MISSING" : "optional", need.name,
               printable(error.what()));
    fmt::print("{0:21}needed for: {1}\n{0:21}fix: {2}\n", "", need.purpose, need.remedy);
    return false;
  }
}

class DoctorCommand : public Subcommand {
 public:
  Manual manual() override {
    return {"doctor", "Name what this machine lacks, and how to get it", {"tumble doctor"}, {}};
  }

  ExitCode run() override {
    bool ready = true;
    for (const Need& need : machineNeeds()) ready &= examine(need) || !need.essential;
    fmt::print("\n{}\n", ready ? "Nothing essential is missing."
                               : "Fix what is MISSING. The commands are for Debian and Ubuntu.");
    return ready ? Success : GraderBroke;
  }
};

const bool doctorRegistered = registerSubcommand<DoctorCommand>();

}  // namespace
}  // namespace tumble
