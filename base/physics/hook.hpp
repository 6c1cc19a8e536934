// A hook is a function that the framework declares and calls, and that a solution defines.
#pragma once

/// Hooks are weak symbols: the linker takes the first definition that it meets. A solution's files
/// come before the framework's fallbacks, so a solution may leave any hook out.
#define TUMBLE_HOOK [[gnu::weak]]

/// Marks a hook, and names the task that it belongs to. Its fallback says that the task is not
/// attempted, unless a statement to run instead follows the id. cmake/hooks.cmake reads these.
#define TUMBLE_TASK(...) TUMBLE_HOOK

namespace tumble {

/// What `notAttempted` throws. The framework catches it and carries on with the rest of the step.
struct NotAttempted {
  const char* task;
};

/// The body of a stub. Delete the call when you write the task.
[[noreturn]] inline void notAttempted(const char* task) {
  throw NotAttempted{task};
}

}  // namespace tumble
