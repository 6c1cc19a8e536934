// What a program that runs or compiles a student's code may use.
#pragma once

#include <string>
#include <vector>

namespace tumble {

struct Limits {
  int cpuSeconds = 10;
  int megabytes = 512;  ///< of address space; 0 for no limit

  /// A busy machine stretches CPU time, so the limit by the clock is only a backstop.
  double wallSeconds() const { return 60 + 30.0 * cpuSeconds; }
};

/// The first words of a command that runs under `limits`. Add "serve" and a solution's library, or
/// "exec" and a program with its arguments.
std::vector<std::string> workerCommand(const Limits& limits);

}  // namespace tumble
