#include "grader/engine/worker/program/stack_reports.hpp"

#include <dlfcn.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <string_view>

#include "grader/engine/worker/frame.hpp"
#include "grader/system/host.hpp"

namespace tumble {
namespace {

/// Without its folder, which a loader may give with its links resolved.
std::string_view libraryName;
const volatile std::size_t noHeartbeat = 0;
const volatile std::size_t* steps = &noHeartbeat;  ///< the library's count, once it is loaded
/// Odd during a turn of the solution's.
std::atomic<std::size_t> turns = 0;

/// Sends `first`, and then the call stack. It is one write, so that threads cannot mix theirs.
[[gnu::always_inline]] inline void sendStack(FrameHeader::Kind kind, double first,
                                             const void* context) {
  std::array<void*, maxStackDepth> stack{};
  const auto depth = static_cast<std::uint32_t>(interruptedStack(context, stack));
  const FrameHeader header{kind, depth + 1};
  std::array<double, maxStackDepth + 2> frame{std::bit_cast<double>(header), first};
  for (std::size_t i = 0; i < depth; ++i) {
    Dl_info place{};
    if (dladdr(stack[i], &place) == 0 || place.dli_fname == nullptr) continue;
    if (!std::string_view(place.dli_fname).ends_with(libraryName)) continue;
    // A return address lies just past the call that we want.
    const auto offset = static_cast<char*>(stack[i]) - static_cast<char*>(place.dli_fbase);
    frame[i + 2] = static_cast<double>(i == 0 ? offset : offset - 1);
  }
  if (write(workerChannel, frame.data(), (depth + 2) * sizeof(double)) < 0) _exit(0);
}

void reportCrash(int signal, siginfo_t* info, void* context) {
  // What another process sent is no crash, whatever its number.
  if (isFromOutside(*info)) std::raise(SIGKILL);
  sendStack(FrameHeader::Crash, signal, context);
  _exit(1);
}

/// Runs at each tick of CPU time, and when the grader asks where a sleeping solution is.
void reportStall(int /*signal*/, siginfo_t* info, void* context) {
  static std::array<std::size_t, 2> lastSeen{};
  static double since = 0;
  const int error = errno;
  timespec clock{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &clock);
  const double now = static_cast<double>(clock.tv_sec) + 1e-9 * static_cast<double>(clock.tv_nsec);
  const std::array<std::size_t, 2> seen{turns, *steps};
  const bool stalled = seen == lastSeen;
  if (!stalled) since = now;
  lastSeen = seen;
  if (seen[0] % 2 == 1 && (stalled || isFromOutside(*info))) {
    sendStack(FrameHeader::Stall, now - since, context);
  }
  errno = error;
}

void handle(int signal, void (*handler)(int, siginfo_t*, void*), unsigned flags) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = static_cast<int>(SA_SIGINFO | flags);
  sigaddset(&action.sa_mask, SIGPROF);
  sigaction(signal, &action, nullptr);
}

}  // namespace

void reportStacksIn(const char* library) {
  libraryName = library;
  libraryName.remove_prefix(libraryName.rfind('/') + 1);
  interruptedStack(nullptr, {});
  static std::array<char, 1 << 17> spareStack;  // the ordinary one may have overflowed
  stack_t stack{};
  stack.ss_sp = spareStack.data();
  stack.ss_size = spareStack.size();
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    handle(signal, reportCrash, SA_ONSTACK | SA_RESETHAND);
  }

  handle(SIGPROF, reportStall, SA_ONSTACK | SA_RESTART);
  constexpr timeval tick{0, 10'000};
  const itimerval timer{tick, tick};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void followHeartbeat(const void* heartbeat) {
  if (heartbeat != nullptr) steps = static_cast<const std::size_t*>(heartbeat);
}

void changeTurn() {
  ++turns;
}

}  // namespace tumble
