// The process that a student's code runs in. It knows no checks and no expected values.
//
//   tumble-worker CPU_SECONDS MEGABYTES serve LIBRARY
//   tumble-worker CPU_SECONDS MEGABYTES exec PROGRAM ARGUMENT...
#include <dlfcn.h>
#include <execinfo.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/link/protocol.hpp"
#include "grader/worker/frame.hpp"

namespace tumble {
namespace {

constexpr int channel = 3;
constexpr int cannotStart = 125;

/// Where the solution's library is loaded.
const void* libraryBase = nullptr;

/// Reads or writes all of `size` bytes. If the grader has gone, so does the worker.
template <class Transfer, class Byte>
void transferAll(Transfer transfer, Byte* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t done = transfer(channel, bytes, size);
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

void reportCrash(int signal) {
  std::array<void*, maxStackDepth> stack{};
  const int depth = backtrace(stack.data(), maxStackDepth);
  std::array<double, maxStackDepth + 1> report{static_cast<double>(signal)};
  for (std::size_t i = 0; i < static_cast<std::size_t>(depth); ++i) {
    Dl_info place{};
    if (dladdr(stack[i], &place) == 0 || place.dli_fbase != libraryBase) continue;
    // Entry 2, after this handler and the kernel's, is the faulting instruction itself. The rest
    // are return addresses, which lie just past the call that we want.
    const auto offset = static_cast<const char*>(stack[i]) - static_cast<const char*>(libraryBase);
    report[i + 1] = static_cast<double>(i == 2 ? offset : offset - 1);
  }
  sendFrame(FrameHeader::Crash, report.data(), static_cast<std::size_t>(depth) + 1);
  _exit(1);
}

void catchCrashes() {
  void* frame = nullptr;
  backtrace(&frame, 1);  // the first call loads the unwinder, which a handler must not do
  static std::array<char, 1 << 17> spareStack;  // the ordinary one may have overflowed
  stack_t stack{};
  stack.ss_sp = spareStack.data();
  stack.ss_size = spareStack.size();
  sigaltstack(&stack, nullptr);

  struct sigaction action {};
  action.sa_handler = reportCrash;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
}

template <class Resource>
void limit(Resource resource, rlim_t soft, rlim_t hard) {
  rlimit value{};
  getrlimit(resource, &value);
  value = {std::min(soft, value.rlim_max), std::min(hard, value.rlim_max)};
  setrlimit(resource, &value);
}

void setLimits(rlim_t cpuSeconds, rlim_t megabytes) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  limit(RLIMIT_CPU, cpuSeconds, cpuSeconds + 1);
  limit(RLIMIT_CORE, 0, 0);
  limit(RLIMIT_STACK, 8 << 20, RLIM_INFINITY);
  if (megabytes > 0) limit(RLIMIT_AS, megabytes << 20, megabytes << 20);
}

int serve(const char* file) {
  // By the line, so that what was printed just before a crash is not lost.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  catchCrashes();
  sendFrame(FrameHeader::Started);

  void* library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  void* symbol = library != nullptr ? dlsym(library, entryPointName) : nullptr;
  if (symbol == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    sendFrame(FrameHeader::LoadFailed);
    return cannotStart;
  }
  Dl_info place{};
  dladdr(symbol, &place);
  libraryBase = place.dli_fbase;

  for (const auto answer = reinterpret_cast<EntryPoint>(symbol);;) {
    const std::vector<double> request = receiveRequest();
    std::size_t size = 0;
    const double* reply = answer(request.data(), request.size(), &size);
    std::fflush(stdout);
    sendFrame(FrameHeader::Data, reply, size);
  }
}

}  // namespace
}  // namespace tumble

int main(int count, char** words) {
  if (count < 5) {
    std::fputs("This program is started by tumble.\n", stderr);
    return tumble::cannotStart;
  }
  tumble::setLimits(std::strtoul(words[1], nullptr, 10), std::strtoul(words[2], nullptr, 10));
  if (std::string(words[3]) == "serve") return tumble::serve(words[4]);
  close(tumble::channel);
  execv(words[4], words + 4);
  std::perror(words[4]);
  return tumble::cannotStart;
}
