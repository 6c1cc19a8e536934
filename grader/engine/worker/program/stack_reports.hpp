// Tells the grader where a solution is when it crashes, or when it takes long over one thing.
#pragma once

#include <cstddef>

namespace tumble {

/// Sets up the signal handlers and the timer. `library` is the file that will be loaded.
void reportStacksIn(const char* library);

/// The library's count of steps, once it is loaded.
void followHeartbeat(const volatile std::size_t* heartbeat);

/// While one of these lives, it is the solution's code that runs.
struct SolutionsTurn {
  SolutionsTurn();
  SolutionsTurn(const SolutionsTurn&) = delete;
  SolutionsTurn& operator=(const SolutionsTurn&) = delete;
  ~SolutionsTurn();
};

}  // namespace tumble
