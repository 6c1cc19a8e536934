// How packets cross the socket between the grader and a worker: a header, then the numbers.
#pragma once

#include <cstdint>

namespace tumble {

struct FrameHeader {
  enum Kind : std::uint32_t {
    Started,     ///< the worker has set its limits, and is about to load the solution
    LoadFailed,  ///< the library could not be loaded; the reason is in the worker's output
    Data,        ///< a request or a reply
    Crash,       ///< the signal, then the call stack as offsets into the solution's library
    Stall,       ///< the CPU seconds that one call or step has taken so far, then the call stack
    Loaded,      ///< the solution's global variables are made
  };
  std::uint32_t kind = Data;
  std::uint32_t size = 0;  ///< in doubles
};

/// The descriptor of the worker's end.
constexpr int workerChannel = 3;

/// The worker's exit code if it cannot do its own work.
constexpr int workerCannotStart = 125;

/// Room for the largest scene, with the fullest sketch.
constexpr std::uint32_t maxFrameSize = 8'000'000;

/// A call stack is cut at this depth. One that reaches it has most likely overflowed.
constexpr int maxStackDepth = 96;

}  // namespace tumble
