#include "grader/engine/worker/limits.hpp"

#include <array>

#include "grader/system/installation.hpp"

namespace tumble {

std::vector<std::string> workerCommand(const Limits& limits) {
  constexpr std::array modes{"open", "confined", "with-gaps"};
  return {libraryFolder() / "tumble-worker", std::to_string(limits.cpuSeconds),
          std::to_string(limits.megabytes), modes.at(static_cast<std::size_t>(limits.confinement))};
}

}  // namespace tumble
