// The process that a student's code runs in. It knows no checks and no expected values.
//
//   tumble-worker CPU_SECONDS MEGABYTES open|confined|with-gaps serve LIBRARY
//                                                               exec PROGRAM ARGUMENT...
//                                                               probe PATH...
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <string>
#include <vector>

#include "base/link/protocol.hpp"
#include "grader/engine/worker/frame.hpp"
#include "grader/engine/worker/limits.hpp"
#include "grader/engine/worker/program/guards.hpp"

namespace tumble {
namespace {

/// Reads or writes all of `size` bytes. If the grader has gone, so does the worker.
template <class Transfer, class Byte>
void transferAll(Transfer transfer, Byte* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t done = transfer(workerChannel, bytes, size);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) _exit(0);
    bytes += done;
    size -= static_cast<std::size_t>(done);
  }
}

void sendFrame(FrameHeader::Kind kind, const double* numbers = nullptr, std::size_t size = 0) {
  const FrameHeader header{kind, static_cast<std::uint32_t>(size)};
  transferAll(write, reinterpret_cast<const char*>(&header), sizeof header);
  transferAll(write, reinterpret_cast<const char*>(numbers), size * sizeof(double));
}

std::vector<double> receiveRequest() {
  FrameHeader header;
  transferAll(read, reinterpret_cast<char*>(&header), sizeof header);
  std::vector<double> numbers(header.size);
  transferAll(read, reinterpret_cast<char*>(numbers.data()), numbers.size() * sizeof(double));
  return numbers;
}

const char* libraryFile = "";
const volatile std::size_t noHeartbeat = 0;
const volatile std::size_t* steps = &noHeartbeat;  ///< the library's count, once it is loaded
/// Odd during a turn of the solution's.
std::atomic<std::size_t> turns = 0;

/// Sends `first`, and then the call stack. It is one write, so that threads cannot mix theirs.
[[gnu::always_inline]] inline void sendStack(FrameHeader::Kind kind, double first) {
  std::array<void*, maxStackDepth> stack{};
  const auto depth = static_cast<std::uint32_t>(backtrace(stack.data(), maxStackDepth));
  const FrameHeader header{kind, depth + 1};
  std::array<double, maxStackDepth + 2> frame{std::bit_cast<double>(header), first};
  for (std::size_t i = 0; i < depth; ++i) {
    Dl_info place{};
    if (dladdr(stack[i], &place) == 0 || std::strcmp(place.dli_fname, libraryFile) != 0) continue;
    // Entry 2, after the handler and the kernel's, is the interrupted instruction itself. The rest
    // are return addresses, which lie just past the call that we want.
    const auto offset = static_cast<char*>(stack[i]) - static_cast<char*>(place.dli_fbase);
    frame[i + 2] = static_cast<double>(i == 2 ? offset : offset - 1);
  }
  if (write(workerChannel, frame.data(), (depth + 2) * sizeof(double)) < 0) _exit(0);
}

bool isFromOutside(const siginfo_t& info) {
  return (info.si_code == SI_USER || info.si_code == SI_QUEUE) && info.si_pid != getpid();
}

void reportCrash(int signal, siginfo_t* info, void* /*context*/) {
  // What another process sent is no crash, whatever its number.
  if (isFromOutside(*info)) std::raise(SIGKILL);
  sendStack(FrameHeader::Crash, signal);
  _exit(1);
}

/// Runs at each tick of CPU time, and when the grader asks where a sleeping solution is.
void reportStall(int /*signal*/, siginfo_t* info, void* /*context*/) {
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
    sendStack(FrameHeader::Stall, now - since);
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

/// From now on, the grader is told where the solution is when it crashes, or takes long over one
/// thing. `library` is the file that will be loaded.
void reportStacksIn(const char* library) {
  libraryFile = library;
  void* frame = nullptr;
  backtrace(&frame, 1);  // the first call loads the unwinder, which a handler must not do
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

template <class Resource>
void limit(Resource resource, rlim_t soft, rlim_t hard) {
  rlimit value{};
  getrlimit(resource, &value);
  value = {std::min(soft, value.rlim_max), std::min(hard, value.rlim_max)};
  setrlimit(resource, &value);
}

/// A change of user cancels this, so it comes after.
void dieWithGrader() {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

/// The grader's other threads may have had files open as this process started.
void closeInherited(int first) {
#ifdef __linux__
  closefrom(first);
#else
  for (int descriptor = first; descriptor < 1024; ++descriptor) close(descriptor);
#endif
}

void setLimits(rlim_t cpuSeconds, rlim_t megabytes) {
  limit(RLIMIT_CPU, cpuSeconds, cpuSeconds + 1);
  limit(RLIMIT_CORE, 0, 0);
  limit(RLIMIT_STACK, 8 << 20, RLIM_INFINITY);
  if (megabytes > 0) limit(RLIMIT_AS, megabytes << 20, megabytes << 20);
}

int refuseUnconfined() {
  std::fputs("The solution could not be confined, so none of it was run.\n", stderr);
  return workerCannotStart;
}

int serve(const char* file, Confinement confinement) {
  closeInherited(workerChannel + 1);
  // By the line, so that what was printed just before a crash is not lost.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  reportStacksIn(file);
  const int descriptor = open(file, O_RDONLY);
  if (descriptor < 0) {
    std::perror(file);
    return workerCannotStart;
  }
  bool held = false;
#ifdef __linux__
  if (confinement != Confinement::Off) dropPrivileges(false);
  dieWithGrader();
  held = confinement != Confinement::Off && restrictSolution(descriptor);
#endif
  if (confinement == Confinement::On && !held) return refuseUnconfined();
  sendFrame(FrameHeader::Started);

  ++turns;
  void* library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  ++turns;
  void* symbol = library != nullptr ? dlsym(library, entryPointName) : nullptr;
  if (symbol == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    sendFrame(FrameHeader::LoadFailed);
    return workerCannotStart;
  }
  const void* heartbeat = dlsym(library, heartbeatName);
  if (heartbeat != nullptr) steps = static_cast<const std::size_t*>(heartbeat);
  sendFrame(FrameHeader::Loaded);
  const auto answer = reinterpret_cast<EntryPoint>(symbol);
  for (;;) {
    const std::vector<double> request = receiveRequest();
    std::size_t size = 0;
    ++turns;
    const double* reply = answer(request.data(), request.size(), &size);
    ++turns;
    std::fflush(stdout);
    sendFrame(FrameHeader::Data, reply, size);
  }
}

/// The protections that took hold.
struct ToolGuards {
  bool files;
  bool user;
  bool seccomp;
};

ToolGuards confineTool([[maybe_unused]] const char* program) {
  constexpr rlim_t largestOutput = 128 << 20;
  limit(RLIMIT_FSIZE, largestOutput, largestOutput);
#ifdef __linux__
  return {restrictFiles(program) || superviseFiles(program), dropPrivileges(true), restrictTool()};
#else
  return {};
#endif
}

int execute(char** words, Confinement confinement) {
  closeInherited(workerChannel);
  if (confinement != Confinement::Off) {
    const ToolGuards guards = confineTool(words[0]);
    const bool held = guards.seccomp && (guards.files || guards.user);
    if (confinement == Confinement::On && !held) return refuseUnconfined();
  }
  dieWithGrader();
  execv(words[0], words);
  std::perror(words[0]);
  return workerCannotStart;
}

/// Prints the protections that a tool gets, and the number of each path that it could still read.
int probe(char** paths) {
  const ToolGuards guards = confineTool("");
  if (guards.files) std::puts("files");
  if (guards.user) std::puts("user");
  if (guards.seccomp) std::puts("seccomp");
  for (int i = 0; paths[i] != nullptr; ++i) {
    const int descriptor = open(paths[i], O_RDONLY | O_NONBLOCK);
    if (descriptor < 0) continue;
    std::printf("%d\n", i);
    close(descriptor);
  }
  return 0;
}

}  // namespace
}  // namespace tumble

int main(int count, char** words) {
  using namespace tumble;
  const std::string mode = count > 4 ? words[4] : "";
  if (mode != "probe" && count < 6) {
    std::fputs("This program is started by tumble.\n", stderr);
    return workerCannotStart;
  }
  setLimits(std::strtoul(words[1], nullptr, 10), std::strtoul(words[2], nullptr, 10));
  const std::string guard = words[3];
  const Confinement confinement = guard == "open"        ? Confinement::Off
                                  : guard == "with-gaps" ? Confinement::WithGaps
                                                         : Confinement::On;
  if (mode == "probe") return probe(words + 5);
  return mode == "serve" ? serve(words[5], confinement) : execute(words + 5, confinement);
}
