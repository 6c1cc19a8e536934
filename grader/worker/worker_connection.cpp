#include "grader/worker/worker_connection.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>

#include "grader/system/text.hpp"
#include "grader/worker/crash_report.hpp"

namespace tumble {
namespace {

using FaultKind = SolutionFault::Kind;

constexpr std::size_t keptOutput = 32768;  // enough for a sanitizer's report
constexpr std::size_t shownOutput = 2000;
constexpr std::chrono::milliseconds pollInterval(100);
constexpr std::chrono::seconds longestSleep(3);

/// Whether the kernel has every thread of the process down as waiting for something other than a
/// core or a disk. A busy machine never makes that so. False where there is no /proc.
bool isAsleep(pid_t id) {
  std::error_code error;
  bool asleep = false;
  for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", id), error), end;
       !error && thread != end; thread.increment(error)) {
    std::string line;
    std::getline(std::ifstream(thread->path() / "stat"), line);
    const std::size_t state = line.rfind(')') + 2;
    asleep = state < line.size() && (line[state] == 'S' || line[state] == 'T');
    if (!asleep) break;
  }
  return asleep;
}

}  // namespace

std::string WorkerConnection::output() const {
  if (output_.size() <= shownOutput) return printable(output_);
  return "…" + printable(output_.substr(output_.size() - shownOutput));
}

Packet WorkerConnection::exchange(const Packet& request) {
  if (!process_) start();
  try {
    const std::vector<double>& numbers = request.numbers();
    FrameHeader header{FrameHeader::Data, static_cast<std::uint32_t>(numbers.size())};
    send(&header, sizeof header);
    send(numbers.data(), numbers.size() * sizeof(double));

    receive(&header, sizeof header);
    if (header.size > maxFrameSize) throw garbled();
    std::vector<double> reply(header.size);
    receive(reply.data(), reply.size() * sizeof(double));
    if (header.kind == FrameHeader::Crash) explainCrash(reply);
    if (header.kind == FrameHeader::LoadFailed) explainEnding();
    if (header.kind != FrameHeader::Data) throw garbled();
    return Packet(std::move(reply));
  } catch (const SolutionFault&) {
    process_.reset();
    throw;
  }
}

void WorkerConnection::start() {
  Command command{workerCommand(setup_.limits), {}, setup_.environment};
  command.words.insert(command.words.end(), {"serve", setup_.library});
  process_.emplace(command);
  outputOpen_ = true;
  waited_ = asleep_ = {};
  try {
    FrameHeader header;
    receive(&header, sizeof header);
  } catch (const SolutionFault&) {
    // None of the solution has run yet, so this is not its fault.
    process_.reset();
    throw std::runtime_error("the worker process did not start: " + output());
  }
}

void WorkerConnection::send(const void* data, std::size_t size) {
  const char* bytes = static_cast<const char*>(data);
  while (size > 0) {
    const ssize_t sent = ::send(process_->channel(), bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes += sent;
      size -= static_cast<std::size_t>(sent);
    } else if (errno == EAGAIN || errno == EINTR) {
      awaitChannel(POLLOUT);
    } else {
      return;  // the worker has gone, and `receive` will find out why
    }
  }
}

void WorkerConnection::receive(void* data, std::size_t size) {
  char* bytes = static_cast<char*>(data);
  while (size > 0) {
    awaitChannel(POLLIN);
    const ssize_t got = read(process_->channel(), bytes, size);
    if (got < 0 && errno == EINTR) continue;
    if (got <= 0) explainEnding();
    bytes += got;
    size -= static_cast<std::size_t>(got);
  }
}

/// Waits until the channel is ready, and meanwhile keeps the worker's output from filling its pipe.
void WorkerConnection::awaitChannel(short event) {
  for (;;) {
    const Clock::time_point before = Clock::now();
    std::array<pollfd, 2> watched{
        {{process_->channel(), event, 0}, {outputOpen_ ? process_->output() : -1, POLLIN, 0}}};
    const int ready = poll(watched.data(), watched.size(), pollInterval.count());
    // A grader that was suspended has not been waiting for the worker all that time.
    waited_ += std::min<Clock::duration>(Clock::now() - before, 2 * pollInterval);

    if (watched[1].revents != 0) collectOutput();
    if (watched[0].revents != 0) return;
    if (ready == 0) watchForSleep();
    if (waited_ > std::chrono::duration<double>(setup_.limits.wallSeconds())) {
      throw SolutionFault(FaultKind::TimedOut, fmt::format("gave no answer within {} seconds",
                                                           setup_.limits.wallSeconds()));
    }
  }
}

bool WorkerConnection::collectOutput() {
  pollfd watched{process_->output(), POLLIN, 0};
  if (!outputOpen_ || poll(&watched, 1, 0) <= 0) return false;
  std::array<char, 65536> buffer;
  const ssize_t size = read(process_->output(), buffer.data(), buffer.size());
  if (size <= 0) return outputOpen_ = false;
  output_.append(buffer.data(), static_cast<std::size_t>(size));
  if (output_.size() > 2 * keptOutput) output_.erase(0, output_.size() - keptOutput);
  return true;
}

void WorkerConnection::watchForSleep() {
  if (process_->hasEnded()) explainEnding();
  if (isAsleep(process_->id())) asleep_ += pollInterval;
  if (asleep_ >= longestSleep) {
    throw SolutionFault(FaultKind::TimedOut, "stopped computing: it is asleep or in a deadlock");
  }
}

void WorkerConnection::explainEnding() {
  const Ending ending = process_->end();
  for (int reads = 0; reads < 16 && collectOutput(); ++reads) {
  }
  const int limit = setup_.limits.cpuSeconds;
  if (ending.signal == SIGXCPU || (ending.signal == SIGKILL && ending.cpuSeconds >= limit)) {
    throw SolutionFault(
        FaultKind::TimedOut,
        fmt::format("used up its {} s of CPU time: is there an endless loop?", limit));
  }
  if (ending.signal != 0) explainCrash({static_cast<double>(ending.signal)});
  throw SolutionFault(
      FaultKind::Crashed,
      fmt::format("ended the program (exit code {}) instead of returning", ending.exitCode));
}

void WorkerConnection::explainCrash(const std::vector<double>& report) {
  process_->end();
  for (int reads = 0; reads < 16 && collectOutput(); ++reads) {
  }
  throw SolutionFault(FaultKind::Crashed,
                      describeCrash(setup_.library, setup_.limits.confinement, report, output_));
}

}  // namespace tumble
