// What a program that runs or compiles a student's code may use.
#pragma once

#include <string>
#include <vector>

namespace tumble {

/// Whether to apply every protection that the machine has. docs/confinement.md lists them.
enum class Confinement { Off, On };

struct Limits {
  int cpuSeconds = 10;
  int megabytes = 512;  ///< of address space; 0 for no limit
  Confinement confinement = Confinement::Off;

  /// A busy machine stretches CPU time, so the limit by the clock is only a backstop.
  double wallSeconds() const { return 60 + 30.0 * cpuSeconds; }
};

/// The first words of a command that runs under `limits`. worker_main.cpp says what may follow.
std::vector<std::string> workerCommand(const Limits& limits);

}  // namespace tumble
