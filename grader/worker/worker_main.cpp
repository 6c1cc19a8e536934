// The process that a student's code runs in. It knows no checks and no expected values.
//
//   tumble-worker CPU_SECONDS MEGABYTES open|confined serve LIBRARY
//                                                     exec PROGRAM ARGUMENT...
//                                                     probe PATH...
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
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
#include "grader/worker/guards.hpp"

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

int serve(const char* file, bool confined) {
  closeInherited(channel + 1);
  // By the line, so that what was printed just before a crash is not lost.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  catchCrashes();
  const int descriptor = open(file, O_RDONLY);
  if (descriptor < 0) {
    std::perror(file);
    return cannotStart;
  }
  if (confined) dropPrivileges(false);
  dieWithGrader();
  if (confined) restrictSolution(descriptor);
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

/// Returns a line for each protection that took hold.
std::string confineTool(const char* program) {
  constexpr rlim_t largestOutput = 128 << 20;
  limit(RLIMIT_FSIZE, largestOutput, largestOutput);
  std::string protections = restrictFiles(program) || superviseFiles(program) ? "files\n" : "";
  if (dropPrivileges(true)) protections += "user\n";
  if (restrictTool()) protections += "seccomp\n";
  return protections;
}

int execute(char** words, bool confined) {
  closeInherited(channel);
  if (confined) confineTool(words[0]);
  dieWithGrader();
  execv(words[0], words);
  std::perror(words[0]);
  return cannotStart;
}

/// Prints the protections that a tool gets, and the number of each path that it could still read.
int probe(char** paths) {
  std::fputs(confineTool("").c_str(), stdout);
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
  const std::string mode = count > 4 ? words[4] : "";
  if (mode != "probe" && count < 6) {
    std::fputs("This program is started by tumble.\n", stderr);
    return tumble::cannotStart;
  }
  tumble::setLimits(std::strtoul(words[1], nullptr, 10), std::strtoul(words[2], nullptr, 10));
  const bool confined = std::string(words[3]) == "confined";
  if (mode == "probe") return tumble::probe(words + 5);
  return mode == "serve" ? tumble::serve(words[5], confined) : tumble::execute(words + 5, confined);
}
