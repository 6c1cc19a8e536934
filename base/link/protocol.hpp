// How a compiled solution is called. A request is a name and its arguments. A reply is an Outcome,
// followed by the result or, if there is none, by a text.
#pragma once

#include <cstddef>
#include <string>

namespace tumble {

enum class Outcome {
  Answered,
  NotAttempted,  ///< the text is the stub's task id
  Threw,         ///< the text is the exception's message
  OutOfMemory,
  Stopped,  ///< the scene cannot go on. The text says why, and a second names a stub's task, if any
};

/// What a running scene throws to give the outcome `Stopped`.
struct SceneStopped {
  std::string why;
  std::string task{};
};

/// The one function that a solution's library exports. The reply lasts until the next call.
using EntryPoint = const double* (*)(const double* request, std::size_t size,
                                     std::size_t* replySize);
constexpr const char* entryPointName = "tumbleAnswer";
constexpr const char* heartbeatName = "tumbleHeartbeat";

}  // namespace tumble

/// Changes at each step of a scene. By it, a worker tells a long run from a step that never ends.
extern "C" [[gnu::visibility("default")]] volatile std::size_t tumbleHeartbeat;
