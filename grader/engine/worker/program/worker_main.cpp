// The process that a student's code runs in. It knows no checks and no expected values.
//
//   tumble-worker CPU_SECONDS MEGABYTES open|confined|with-gaps serve LIBRARY
//                                                               exec PROGRAM ARGUMENT...
//                                                               probe PATH...
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/link/protocol.hpp"
#include "base/script/script.hpp"
#include "grader/engine/worker/frame.hpp"
#include "grader/engine/worker/limits.hpp"
#include "grader/engine/worker/program/stack_reports.hpp"
#include "grader/system/guards/guards.hpp"
#include "grader/system/host.hpp"

namespace tumble {
namespace {

/// Reads or writes all of `size` bytes. If the grader has gone, so does the worker, which lets
/// the solution close its files.
template <class Transfer, class Byte>
void transferAll(Transfer transfer, Byte* bytes, std::size_t size) {
  while (size > 0) {
    const ssize_t done = transfer(workerChannel, bytes, size);
    if (done < 0 && errno == EINTR) continue;
    if (done <= 0) std::exit(0);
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

template <class Resource>
void limit(Resource resource, rlim_t soft, rlim_t hard) {
  rlimit value{};
  getrlimit(resource, &value);
  value = {std::min(soft, value.rlim_max), std::min(hard, value.rlim_max)};
  setrlimit(resource, &value);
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
  // The grader's other threads may have had files open as this process started.
  closeDescriptorsFrom(workerChannel + 1);
  // By the line, so that what was printed just before a crash is not lost.
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  reportStacksIn(file);
  const int descriptor = open(file, O_RDONLY);
  if (descriptor < 0) {
    std::perror(file);
    return workerCannotStart;
  }

  if (confinement != Confinement::Off) dropPrivileges(false);
  dieWithParent();
  const bool held = confinement != Confinement::Off && restrictSolution(descriptor);
  if (confinement == Confinement::On && !held) return refuseUnconfined();
  sendFrame(FrameHeader::Started);

  changeTurn();
  void* library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  changeTurn();
  void* symbol = library != nullptr ? dlsym(library, entryPointName) : nullptr;
  if (symbol == nullptr) {
    std::fprintf(stderr, "%s\n", dlerror());
    sendFrame(FrameHeader::LoadFailed);
    return workerCannotStart;
  }
  followHeartbeat(dlsym(library, heartbeatName));
  lendInterpreter(dlsym(library, scriptMakerName));
  sendFrame(FrameHeader::Loaded);
  const auto answer = reinterpret_cast<EntryPoint>(symbol);
  for (;;) {
    const std::vector<double> request = receiveRequest();
    std::size_t size = 0;
    changeTurn();
    const double* reply = answer(request.data(), request.size(), &size);
    changeTurn();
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

ToolGuards confineTool(const char* program) {
  constexpr rlim_t largestOutput = 128 << 20;
  limit(RLIMIT_FSIZE, largestOutput, largestOutput);
  return {restrictFiles(program) || superviseFiles(program), dropPrivileges(true), restrictTool()};
}

int execute(char** words, Confinement confinement) {
  closeDescriptorsFrom(workerChannel);
  if (confinement != Confinement::Off) {
    const ToolGuards guards = confineTool(words[0]);
    const bool held = guards.seccomp && (guards.files || guards.user);
    if (confinement == Confinement::On && !held) return refuseUnconfined();
  }
  dieWithParent();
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
