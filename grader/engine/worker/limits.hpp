// What a program that runs or compiles a student's code may use.
#pragma once

namespace tumble {

/// docs/confinement.md lists the protections.
enum class Confinement {
  Off,
  On,        ///< nothing of the solution runs unless they take hold
  WithGaps,  ///< those that this machine has
};

struct Limits {
  int cpuSeconds = 10;
  int megabytes = 512;  ///< of address space; 0 for no limit
  Confinement confinement = Confinement::Off;

  /// A busy machine stretches CPU time, so the limit by the clock is only a backstop.
  double wallSeconds() const { return 60 + 30.0 * cpuSeconds; }
};

}  // namespace tumble
