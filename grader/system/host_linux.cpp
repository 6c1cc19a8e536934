#ifdef __linux__
#include <execinfo.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "grader/system/host.hpp"

namespace tumble {

Host thisHost() {
  utsname kernel{};
  uname(&kernel);
  return strcasestr(kernel.release, "microsoft") != nullptr ? Host::Wsl : Host::Linux;
}

std::string displayName() {
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY"}) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != 0) return value;
  }
  return {};
}

std::filesystem::path ownProgram() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

int coreCount() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1, static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN)));
}

timespec changeTimeIn(const struct stat& status) {
  return status.st_ctim;
}

double peakMegabytesIn(const rusage& usage) {
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

ProcessState stateOf(pid_t id) {
  std::error_code error;
  ProcessState state = ProcessState::Busy;
  const std::string threads = "/proc/" + std::to_string(id) + "/task";
  for (std::filesystem::directory_iterator thread(threads, error), end; !error && thread != end;
       thread.increment(error)) {
    std::string line;
    std::getline(std::ifstream(thread->path() / "stat"), line);
    const std::size_t at = line.rfind(')') + 2;
    const char letter = at < line.size() ? line[at] : 'R';
    if (letter == 'T' || letter == 't') return ProcessState::Stopped;
    if (letter != 'S') return ProcessState::Busy;
    state = ProcessState::Asleep;
  }
  return state;
}

bool hasOutgrown(pid_t /*id*/, int /*megabytes*/) {
  return false;
}

void dieWithParent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void closeDescriptorsFrom(int first) {
#if __GLIBC_PREREQ(2, 34)
  closefrom(first);
#else
  for (int descriptor = first; descriptor < 4096; ++descriptor) close(descriptor);
#endif
}

bool isFromOutside(const siginfo_t& info) {
  return (info.si_code == SI_USER || info.si_code == SI_QUEUE) && info.si_pid != getpid();
}

[[gnu::noinline]] std::size_t interruptedStack(const void* /*context*/, std::span<void*> stack) {
  constexpr int ours = 3;  // this function, the handler, and the kernel's way back
  std::array<void*, 128> all{};
  const int depth = std::max(ours, backtrace(all.data(), static_cast<int>(all.size())));
  const std::size_t count = std::min(stack.size(), static_cast<std::size_t>(depth - ours));
  std::copy_n(all.begin() + ours, count, stack.begin());
  return count;
}

}  // namespace tumble
#endif
