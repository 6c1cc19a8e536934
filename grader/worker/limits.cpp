#include "grader/worker/limits.hpp"

#include "grader/system/installation.hpp"

namespace tumble {

std::vector<std::string> workerCommand(const Limits& limits) {
  return {libraryFolder() / "tumble-worker", std::to_string(limits.cpuSeconds),
          std::to_string(limits.megabytes),
          limits.confinement == Confinement::On ? "confined" : "open"};
}

}  // namespace tumble
