#include "grader/system/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <mutex>

#include "grader/system/host.hpp"
#include "grader/system/text.hpp"

extern char** environ;

namespace tumble {
namespace {

/// Held from making descriptors until their program has started, so that no other program started
/// here inherits one before it is marked close-on-exec.
std::mutex spawning;

/// Moves a new descriptor above the numbers that the child uses, and marks it close-on-exec.
Descriptor adopt(int number) {
  const Descriptor original(number);
  const int copy = fcntl(number, F_DUPFD_CLOEXEC, Process::channelDescriptor + 1);
  if (copy < 0) throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  return Descriptor(copy);
}

std::pair<Descriptor, Descriptor> connectedPair(bool twoWay) {
  std::array<int, 2> ends{};
  const int failed = twoWay ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) : pipe(ends.data());
  if (failed != 0) throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  return {adopt(ends[0]), adopt(ends[1])};
}

std::vector<char*> pointersTo(const std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1, nullptr);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = const_cast<char*>(texts[i].c_str());
  return pointers;
}

pid_t spawn(const Command& command, int output, int channel) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!command.sharesOutput) posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, channel, Process::channelDescriptor);
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  pid_t id = 0;
  const int error = posix_spawnp(
      &id, command.words.at(0).c_str(), &actions, &attributes, pointersTo(command.words).data(),
      command.environment ? pointersTo(*command.environment).data() : environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error == 0) return id;
  throw std::system_error(error, std::generic_category(), "cannot start " + command.words[0]);
}

double secondsIn(const timeval& time) {
  return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

}  // namespace

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Process::Process(const Command& command) {
  const std::lock_guard lock(spawning);
  auto [ourOutput, theirOutput] = connectedPair(false);
  auto [ourChannel, theirChannel] = connectedPair(true);
  id_ = spawn(command, theirOutput.number(), theirChannel.number());
  output_ = std::move(ourOutput);
  channel_ = std::move(ourChannel);
}

Ending Process::end() {
  if (ending_) return *ending_;
  // The id is still ours, because the process has not been reaped yet.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  int status = 0;
  rusage usage{};
  while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
  }
  return ending_.emplace(Ending{
      WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
      secondsIn(usage.ru_utime) + secondsIn(usage.ru_stime), peakMegabytesIn(usage)});
}

Ending Process::wait() {
  siginfo_t info{};
  while (!ending_ && waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOWAIT) < 0 &&
         errno == EINTR) {
  }
  return end();
}

bool Process::hasEnded() const {
  if (ending_) return true;
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOWAIT | WNOHANG);
  return info.si_pid != 0;
}

Finished run(const Command& command, double wallSeconds) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(wallSeconds);
  Process process(command);
  std::string output;
  std::array<char, 16384> buffer{};
  while (Clock::now() < deadline) {
    pollfd waiting{process.output(), POLLIN, 0};
    if (poll(&waiting, 1, 500) <= 0) {
      if (process.hasEnded()) return {process.end(), output};
      continue;
    }
    const ssize_t size = read(process.output(), buffer.data(), buffer.size());
    if (size == 0) return {process.wait(), output};
    if (size > 0 && output.size() < command.keptBytes) {
      output.append(buffer.data(), static_cast<std::size_t>(size));
    }
  }
  Finished late{process.end(), output};
  late.signal = SIGALRM;
  return late;
}

std::optional<std::filesystem::path> findProgram(const std::string& name) {
  const char* path = std::getenv("PATH");
  const bool hasFolder = contains(name, "/");
  for (const std::string& folder : split(hasFolder || path == nullptr ? "." : path, ':')) {
    const std::filesystem::path file = absolute(std::filesystem::path(folder) / name);
    if (access(file.c_str(), X_OK) == 0 && !is_directory(file)) return file;
  }
  return {};
}

}  // namespace tumble
