#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>
#if __has_include(<linux/landlock.h>) && defined(SYS_landlock_create_ruleset)
#include <linux/landlock.h>
#define TUMBLE_HAS_LANDLOCK
#endif

#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <initializer_list>
#include <sstream>
#include <string_view>
#include <utility>

#include "grader/system/guards/guards.hpp"

namespace tumble {
namespace {

constexpr uid_t nobody = 65534;

#ifdef TUMBLE_HAS_LANDLOCK
constexpr std::uint64_t readFiles = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t readFolders = readFiles | LANDLOCK_ACCESS_FS_READ_DIR;

void allowPath(int rules, const std::filesystem::path& path, std::uint64_t access) {
  const int target = open(path.c_str(), O_PATH | O_CLOEXEC);
  if (target < 0) return;
  const landlock_path_beneath_attr rule{access, target};
  syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
  close(target);
}
#endif

/// A seccomp filter under construction. Calls that this processor does not have are passed over.
class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise)) {}
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter() { seccomp_release(context_); }

  void add(std::uint32_t action, std::initializer_list<const char*> calls) {
    for (const char* call : calls)
      seccomp_rule_add(context_, action, seccomp_syscall_resolve_name(call), 0);
  }

  void addIf(std::uint32_t action, const char* call, const scmp_arg_cmp& condition) {
    seccomp_rule_add_array(context_, action, seccomp_syscall_resolve_name(call), 1, &condition);
  }

  bool load() { return context_ != nullptr && seccomp_load(context_) == 0; }

 private:
  scmp_filter_ctx context_;
};

int libraryDescriptor = -1;
int nullDescriptor = -1;

/// No file is there but the folders that a log may be meant for.
int pretendedStatus(const char* path, struct stat* status) {
  const std::string_view name = path;
  if (name != "." && name != "/tmp") return -ENOENT;
  *status = {};
  status->st_mode = S_IFDIR | S_IRWXU;
  return 0;
}

int pretendedOpen(int flags) {
  int answer = std::exchange(libraryDescriptor, -1);
  if (answer < 0 && (flags & O_ACCMODE) != O_RDONLY) answer = dup(nullDescriptor);
  return answer < 0 ? -EACCES : answer;
}

/// Runs in place of a call that names a file, and leaves its answer in the register for the result.
void answerFileCall(int /*signal*/, siginfo_t* info, void* state) {
  mcontext_t& machine = static_cast<ucontext_t*>(state)->uc_mcontext;
#if defined(__x86_64__)
  auto& result = machine.gregs[REG_RAX];
  const auto second = machine.gregs[REG_RSI];
  const auto third = machine.gregs[REG_RDX];
#else
  auto& result = machine.regs[0];
  const auto second = machine.regs[1];
  const auto third = machine.regs[2];
#endif
  result = static_cast<std::remove_reference_t<decltype(result)>>(
      info->si_syscall == SYS_openat ? pretendedOpen(static_cast<int>(third))
                                     : pretendedStatus(std::bit_cast<const char*>(second),
                                                       std::bit_cast<struct stat*>(third)));
}

}  // namespace

bool dropPrivileges(bool keepFolder) {
  if (geteuid() != 0 || (keepFolder && chown(".", nobody, nobody) != 0)) return false;
  const bool dropped = setgroups(0, nullptr) == 0 && setgid(nobody) == 0 && setuid(nobody) == 0;
  // A change of user hides a process's memory, and a tool's supervisor has to read paths from it.
  if (keepFolder) prctl(PR_SET_DUMPABLE, 1);
  return dropped;
}

bool restrictFiles([[maybe_unused]] const char* program) {
#ifndef TUMBLE_HAS_LANDLOCK
  return false;
#else
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 1) return false;
  // The first version has 13 rights; the second adds linking between folders, the third truncating.
  const std::uint64_t everything = (std::uint64_t{1} << (12 + std::min(version, 3L))) - 1;
  landlock_ruleset_attr handled{};
  handled.handled_access_fs = everything;
  const auto rules =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  if (rules < 0) return false;

  allowPath(rules, ".", everything);
  allowPath(rules, "/dev/null", readFiles | LANDLOCK_ACCESS_FS_WRITE_FILE);
  for (const std::filesystem::path& path : readablePaths(program)) {
    std::error_code absent;
    allowPath(rules, path, is_directory(path, absent) ? readFolders : readFiles);
  }

  const bool restricted = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                          syscall(SYS_landlock_restrict_self, rules, 0) == 0;
  close(rules);
  return restricted;
#endif
}

bool stopAtEachOpen() {
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_TRACE(0), {"openat"});
  filter.add(SCMP_ACT_ERRNO(ENOSYS),
             {"open", "creat", "openat2", "open_by_handle_at", "chdir", "fchdir"});
  return filter.load();
}

bool restrictTool() {
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_ERRNO(EPERM),
             {"socket", "connect", "io_uring_setup", "kill", "tkill", "tgkill", "rt_sigqueueinfo",
              "rt_tgsigqueueinfo", "pidfd_open", "pidfd_send_signal", "ptrace", "process_vm_readv",
              "process_vm_writev", "setsid", "setpgid", "unshare", "setns"});
  return filter.load();
}

bool restrictSolution(int library) {
#if !defined(__x86_64__) && !defined(__aarch64__)
  return false;
#endif
  libraryDescriptor = library;
  nullDescriptor = open("/dev/null", O_WRONLY);
  struct sigaction action {};
  action.sa_sigaction = answerFileCall;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSYS, &action, nullptr);

  Filter filter(SCMP_ACT_ERRNO(EPERM));
  filter.add(SCMP_ACT_TRAP, {"openat"});
  filter.addIf(SCMP_ACT_TRAP, "newfstatat", {3, SCMP_CMP_NE, AT_EMPTY_PATH, 0});
  // These are not carried out, but seem to succeed: a log may come with a folder of its own.
  filter.add(SCMP_ACT_ERRNO(0), {"mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename",
                                 "renameat", "renameat2", "truncate", "ftruncate", "fsync"});
  // Its flags are out of a filter's sight. Told that it is missing, glibc falls back on clone.
  filter.add(SCMP_ACT_ERRNO(ENOSYS), {"clone3"});
  // Descriptors, memory, threads, signals, time, and the process itself.
  filter.add(SCMP_ACT_ALLOW,
             {"read", "pread64", "write", "writev", "lseek", "fstat", "dup", "close"});
  filter.add(SCMP_ACT_ALLOW, {"brk", "mmap", "mprotect", "mremap", "munmap", "madvise"});
  filter.add(SCMP_ACT_ALLOW,
             {"futex", "rseq", "set_robust_list", "sched_yield", "sched_getaffinity"});
  filter.add(SCMP_ACT_ALLOW,
             {"rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall"});
  filter.add(SCMP_ACT_ALLOW, {"clock_gettime", "clock_getres", "gettimeofday", "time", "nanosleep",
                              "clock_nanosleep", "pause"});
  filter.add(SCMP_ACT_ALLOW, {"getcwd", "getpid", "gettid", "getrandom", "exit", "exit_group"});
  filter.addIf(SCMP_ACT_ALLOW, "newfstatat", {3, SCMP_CMP_EQ, AT_EMPTY_PATH, 0});
  filter.addIf(SCMP_ACT_ALLOW, "clone", {0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD});
  filter.addIf(SCMP_ACT_ALLOW, "tgkill", {0, SCMP_CMP_EQ, static_cast<scmp_datum_t>(getpid()), 0});
  return filter.load();
}

std::vector<std::filesystem::path> readablePaths(const char* program) {
  using Path = std::filesystem::path;
  std::vector<Path> paths;
  std::error_code absent;
  const auto add = [&](const Path& path) {
    Path real = canonical(path, absent);
    if (!absent) paths.push_back(std::move(real));
  };
  add("../lent");
  add("/etc/ld.so.cache");
  const char* readable = std::getenv("TUMBLE_READABLE");
  std::istringstream list(readable != nullptr ? readable : "");
  for (std::string path; std::getline(list, path, ':');) add(path);
  const Path installed = canonical(Path(program), absent).parent_path().parent_path();
  // Not all of a prefix: its share/ may hold Tumble's own reference and checks.
  for (const Path& prefix : {Path("/"), Path("/usr"), installed}) {
    if (prefix.empty()) continue;
    for (const char* folder : {"bin", "include", "lib", "lib64", "libexec"}) add(prefix / folder);
  }
  return paths;
}

}  // namespace tumble
