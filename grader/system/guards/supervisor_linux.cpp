// Vets the files that a tool opens, where the kernel has no Landlock to do it. A path is read
// before the kernel uses it, which a hostile program could outrun. The tool is not one: it is the
// system's compiler, and only its input is hostile.
#include <elf.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>
#include <string>

#include "grader/system/guards/guards.hpp"

namespace tumble {
namespace {

using Paths = std::vector<std::filesystem::path>;

bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool mayOpen(const std::string& name, bool toWrite, const Paths& readable) {
  std::error_code error;
  const std::filesystem::path path =
      std::filesystem::weakly_canonical(std::filesystem::current_path() / name, error);
  if (error) return false;
  if (path == "/dev/null" || isWithin(path, std::filesystem::current_path())) return true;
  return !toWrite && std::any_of(readable.begin(), readable.end(),
                                 [&](const auto& each) { return isWithin(path, each); });
}

std::string textAt(pid_t tracee, unsigned long long address) {
  std::string text;
  while (text.find('\0') == std::string::npos && text.size() < PATH_MAX) {
    const long word = ptrace(PTRACE_PEEKDATA, tracee, address + text.size(), nullptr);
    text.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  return text.substr(0, text.find('\0'));
}

/// The tracee has stopped at the start of an `openat`.
void vetOpen(pid_t tracee, const Paths& readable) {
  user_regs_struct registers{};
  iovec all{&registers, sizeof registers};
  ptrace(PTRACE_GETREGSET, tracee, NT_PRSTATUS, &all);
#if defined(__x86_64__)
  const auto folder = static_cast<int>(registers.rdi);
  auto& address = registers.rsi;
  const auto flags = registers.rdx;
#else
  const auto folder = static_cast<int>(registers.regs[0]);
  auto& address = registers.regs[1];
  const auto flags = registers.regs[2];
#endif
  const std::string name = textAt(tracee, address);
  const bool toWrite = (flags & (O_ACCMODE | O_CREAT | O_TRUNC)) != O_RDONLY;
  if ((folder == AT_FDCWD || name.starts_with('/')) && mayOpen(name, toWrite, readable)) return;
  // Pointed at the name's end, the call asks for the empty path, which is never found.
  address += name.size();
  ptrace(PTRACE_SETREGSET, tracee, NT_PRSTATUS, &all);
}

[[noreturn]] void endAs(int status) {
  if (WIFSIGNALED(status)) std::raise(WTERMSIG(status));
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 1);
}

[[noreturn]] void supervise(pid_t child, const Paths& readable) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  ptrace(PTRACE_SETOPTIONS, child, nullptr,
         PTRACE_O_TRACESECCOMP | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
             PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL);
  ptrace(PTRACE_CONT, child, nullptr, 0);
  for (int status = 0;;) {
    const pid_t tracee = waitpid(-1, &status, __WALL);
    if (tracee < 0) _exit(1);
    if (!WIFSTOPPED(status)) {
      if (tracee == child) endAs(status);
      continue;
    }
    const int event = status >> 16;
    if (event == PTRACE_EVENT_SECCOMP) vetOpen(tracee, readable);
    // A new tracee starts with a SIGSTOP. That and the events are ours; other signals are its own.
    const bool ours = event != 0 || WSTOPSIG(status) == SIGSTOP;
    ptrace(PTRACE_CONT, tracee, nullptr, ours ? 0 : WSTOPSIG(status));
  }
}

}  // namespace

bool superviseFiles(const char* program) {
  const Paths readable = readablePaths(program);
  const pid_t child = fork();
  if (child < 0) return false;
  if (child == 0) {
    if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) _exit(1);
    std::raise(SIGSTOP);
    return stopAtEachOpen();
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (!WIFSTOPPED(status)) return false;
  supervise(child, readable);
}

}  // namespace tumble
