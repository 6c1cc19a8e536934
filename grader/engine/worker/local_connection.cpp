#include "grader/engine/worker/local_connection.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <mutex>
#include <string_view>

#include "base/script/script.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

volatile std::sig_atomic_t insideSolution = 0;

[[noreturn]] void giveUp(std::string_view message) {
  discardPendingFiles();
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
  _exit(1);
}

void onCrash(int signal) {
  if (insideSolution != 0) {
    giveUp(
        "tumble: the solution crashed. To see where, run this under a debugger, or without "
        "--debug.\n");
  }
  std::raise(signal);
}

void onExit() {
  if (insideSolution == 0) return;
  std::fflush(nullptr);
  giveUp("tumble: the solution called exit instead of returning.\n");
}

void guardAgainstSolution() {
  std::atexit(onExit);
  static std::array<char, 1 << 16> spareStack;
  stack_t stack{};
  stack.ss_sp = spareStack.data();
  stack.ss_size = spareStack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = onCrash;
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

LocalConnection::LocalConnection(const std::filesystem::path& library) {
  static std::once_flag guarded;
  std::call_once(guarded, guardAgainstSolution);
  insideSolution = 1;
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  insideSolution = 0;
  void* symbol = handle != nullptr ? dlsym(handle, entryPointName) : nullptr;
  if (symbol == nullptr) throw std::runtime_error(dlerror());
  lendInterpreter(dlsym(handle, scriptMakerName));
  answer_ = reinterpret_cast<EntryPoint>(symbol);
}

Packet LocalConnection::exchange(const Packet& request) {
  std::size_t size = 0;
  insideSolution = 1;
  const double* reply = answer_(request.numbers().data(), request.numbers().size(), &size);
  insideSolution = 0;
  return Packet({reply, reply + size});
}

}  // namespace tumble
