#ifdef __APPLE__
#include <libproc.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <sys/proc.h>
#include <sys/ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "grader/system/host.hpp"

namespace tumble {
namespace {

constexpr std::uint64_t bytesInMegabyte = 1 << 20;

std::optional<proc_taskallinfo> factsOn(pid_t id) {
  proc_taskallinfo facts{};
  constexpr int size = sizeof facts;
  if (proc_pidinfo(id, PROC_PIDTASKALLINFO, 0, &facts, size) != size) return {};
  return facts;
}

/// Every function that calls another starts by pushing one of these.
struct FrameRecord {
  const FrameRecord* caller;
  void* returnAddress;
};

bool isOnThreadStack(const FrameRecord* frame) {
  const auto top = std::bit_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
  const auto address = std::bit_cast<std::uintptr_t>(frame);
  return address % alignof(FrameRecord) == 0 && address <= top - sizeof(FrameRecord) &&
         address >= top - pthread_get_stacksize_np(pthread_self());
}

}  // namespace

Host thisHost() {
  return Host::MacOs;
}

std::string displayName() {
  return "macOS";
}

std::filesystem::path ownProgram() {
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  std::error_code unknown;
  return std::filesystem::canonical(path.data(), unknown);
}

int coreCount() {
  return std::max(1, static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)));
}

timespec changeTimeIn(const struct stat& status) {
  return status.st_ctimespec;
}

double peakMegabytesIn(const rusage& usage) {
  return static_cast<double>(usage.ru_maxrss) / bytesInMegabyte;
}

ProcessState stateOf(pid_t id) {
  const auto facts = factsOn(id);
  if (!facts) return ProcessState::Busy;
  if (facts->pbsd.pbi_status == SSTOP) return ProcessState::Stopped;
  return facts->ptinfo.pti_numrunning > 0 ? ProcessState::Busy : ProcessState::Asleep;
}

/// The footprint also counts the pages that the system has compressed.
bool hasOutgrown(pid_t id, int megabytes) {
  rusage_info_v0 usage{};
  return proc_pid_rusage(id, RUSAGE_INFO_V0, reinterpret_cast<rusage_info_t*>(&usage)) == 0 &&
         usage.ri_phys_footprint > static_cast<std::uint64_t>(megabytes) * bytesInMegabyte;
}

/// There is no such service. A worker ends when it next uses its channel, as a busy one soon does.
void dieWithParent() {}

void closeDescriptorsFrom(int first) {
  for (int descriptor = first; descriptor < 4096; ++descriptor) close(descriptor);
}

/// The system does not set si_code to SI_USER, and may leave the last sender in si_pid after a
/// fault. So only the signal by which the grader asks a question is told apart.
bool isFromOutside(const siginfo_t& info) {
  return info.si_signo == SIGPROF && info.si_pid == getppid();
}

/// `backtrace` gives nothing on a handler's spare stack, so this follows the frame pointers, which
/// all code on macOS has to keep.
std::size_t interruptedStack(const void* context, std::span<void*> stack) {
  if (context == nullptr) return 0;
  const auto& registers = static_cast<const ucontext_t*>(context)->uc_mcontext->__ss;
  std::size_t depth = 0;
#ifdef __aarch64__
  stack[depth++] = std::bit_cast<void*>(registers.__pc);
  const auto* frame = std::bit_cast<const FrameRecord*>(registers.__fp);
#else
  stack[depth++] = std::bit_cast<void*>(registers.__rip);
  const auto* frame = std::bit_cast<const FrameRecord*>(registers.__rbp);
#endif
  for (; depth < stack.size() && isOnThreadStack(frame); frame = frame->caller) {
    // The system's own libraries sign a return address in its top bits.
    constexpr std::uintptr_t addressBits = (std::uintptr_t{1} << 47) - 1;
    stack[depth++] =
        std::bit_cast<void*>(std::bit_cast<std::uintptr_t>(frame->returnAddress) & addressBits);
  }
  return depth;
}

}  // namespace tumble
#endif
