// What Linux and macOS do differently for a running program. host_linux.cpp and host_macos.cpp
// each define all of it. object_format.hpp has what differs in building one.
#pragma once

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/types.h>

#include <csignal>
#include <filesystem>
#include <span>
#include <string>

namespace tumble {

enum class Host { Linux, Wsl, MacOs };

Host thisHost();

/// What a window would open on. Empty if there is nothing.
std::string displayName();

/// With links resolved. Empty if the system does not tell.
std::filesystem::path ownProgram();

/// The cores that this process may use.
int coreCount();

timespec changeTimeIn(const struct stat& status);
double peakMegabytesIn(const rusage& usage);

enum class ProcessState { Busy, Asleep, Stopped };

/// A process is asleep if every thread waits for something other than a core or a disk. A busy
/// machine never makes that so. It is `Busy` if the system does not tell.
ProcessState stateOf(pid_t id);

/// Whether a process has more memory than that, on a system that ignores RLIMIT_AS.
bool hasOutgrown(pid_t id, int megabytes);

// The rest is for the worker.

/// Has this process killed when its parent ends, where that can be done. A change of user cancels
/// it.
void dieWithParent();

void closeDescriptorsFrom(int first);

/// Whether another process sent the signal.
bool isFromOutside(const siginfo_t& info);

/// For a signal handler, which passes on its `context`. Fills `stack` with the address of the
/// instruction that was interrupted, and then the return addresses. Returns how many there are.
/// Call it once beforehand with no context, as the first call may load a library.
std::size_t interruptedStack(const void* context, std::span<void*> stack);

}  // namespace tumble
