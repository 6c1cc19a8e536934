// Tells the grader where a solution is when it crashes, or takes long over one thing.
#pragma once

namespace tumble {

/// Sets up the signal handlers and the timer. `library` is the file that will be loaded.
void reportStacksIn(const char* library);

/// `heartbeat` is the library's count of steps, or null if it has none.
void followHeartbeat(const void* heartbeat);

/// Call it just before the solution's code runs, and again just after.
void changeTurn();

}  // namespace tumble
