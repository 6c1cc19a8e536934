#include "grader/engine/worker/worker_connection.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <bit>
#include <csignal>
#include <utility>

#include "grader/engine/worker/workshop.hpp"
#include "grader/system/host.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using FaultKind = SolutionFault::Kind;

constexpr std::size_t keptOutput = 32768;  // enough for a sanitizer's report
constexpr std::size_t shownOutput = 2000;
constexpr std::chrono::milliseconds pollInterval(25);
constexpr std::chrono::seconds longestPause(3);

// A call or step is looked into after the first of these CPU times. From the second on, it runs
// only while no other of the submission's does.
constexpr double notableStall = 0.05;
constexpr double longStall = 0.25;
/// So many endless loops get their full time. After that, any long stall is taken for another.
constexpr int fullTrials = 4;
constexpr std::size_t mostSamples = 200;

bool hasInput(int descriptor, std::chrono::milliseconds patience = {}) {
  pollfd watched{descriptor, POLLIN, 0};
  return poll(&watched, 1, static_cast<int>(patience.count())) > 0;
}

std::string inLoops(std::vector<std::string> loops) {
  loops.resize(std::min<std::size_t>(loops.size(), 3));
  return loops.empty() ? "" : " at " + join(loops, ", within the loop at ");
}

SolutionFault faultOf(const HangWatch::Hang& hang) {
  return {hang.kind, fmt::format("{}{}: is this an endless loop?", hang.what, inLoops(hang.loops))};
}

}  // namespace

WorkerConnection::~WorkerConnection() {
  dismiss();
}

void WorkerConnection::restart() {
  dismiss();
  process_.reset();
}

/// Gives an attached worker a moment to end as a program does, so that a log is written in full.
void WorkerConnection::dismiss() {
  if (!process_ || !setup_.isAttached) return;
  shutdown(process_->channel(), SHUT_WR);
  for (int waits = 0; waits < 1000 && !process_->hasEnded(); ++waits) {
    if (!collectOutput()) poll(nullptr, 0, 1);
  }
  endWorker();
}

void WorkerConnection::allowLongRun() {
  if (setup_.longRunSeconds == 0) return;
  setup_.limits.cpuSeconds = std::exchange(setup_.longRunSeconds, 0);
  restart();
}

std::string WorkerConnection::output() const {
  if (output_.size() <= shownOutput) return printable(output_);
  return "…" + printable(output_.substr(output_.size() - shownOutput));
}

Packet WorkerConnection::exchange(const Packet& request) try {
  stall_ = {};
  if (setup_.isAttached) asleep_ = {};
  if (!process_) start();
  const std::vector<double>& numbers = request.numbers();
  const FrameHeader header{FrameHeader::Data, static_cast<std::uint32_t>(numbers.size())};
  send(&header, sizeof header);
  send(numbers.data(), numbers.size() * sizeof(double));
  Packet reply(await(FrameHeader::Data));
  stall_.trial = {};
  return reply;
} catch (const std::runtime_error&) {
  process_.reset();
  stall_ = {};
  throw;
}

void WorkerConnection::start() {
  const auto words = workerCommand(setup_.limits, "serve", {setup_.library.string()});
  Command command{.words = words, .sharesOutput = setup_.isAttached};
  if (!setup_.isAttached) {
    command.environment.emplace(setup_.environment).push_back("LD_LIBRARY_PATH=" + libraryPath());
  }
  process_.emplace(command);
  outputOpen_ = true;
  waited_ = asleep_ = stopped_ = {};
  try {
    await(FrameHeader::Started);
  } catch (const SolutionFault&) {
    // None of the solution has run yet, so this is not its fault.
    throw MachineFault("the worker process did not start: " + output());
  }
  try {
    await(FrameHeader::Loaded);
  } catch (SolutionFault& fault) {
    fault.atStart = true;
    throw;
  }
  stall_ = {};
}

std::vector<double> WorkerConnection::await(FrameHeader::Kind kind) {
  for (;;) {
    FrameHeader header;
    receive(&header, sizeof header);
    if (header.size > maxFrameSize) throw garbled();
    std::vector<double> numbers(header.size);
    receive(numbers.data(), numbers.size() * sizeof(double));
    if (header.kind == kind) return numbers;
    if (header.kind == FrameHeader::LoadFailed) explainEnding();
    const bool isReport = header.kind == FrameHeader::Stall || header.kind == FrameHeader::Crash;
    if (!isReport || numbers.empty() || numbers.size() > maxStackDepth + 1) throw garbled();
    if (header.kind == FrameHeader::Crash) explainCrash(numbers);
    watchStall(numbers);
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
    poll(watched.data(), watched.size(), pollInterval.count());
    // A grader that was suspended has not been waiting for the worker all that time.
    const auto elapsed = std::min<Clock::duration>(Clock::now() - before, 2 * pollInterval);
    if (watched[1].revents != 0) collectOutput();
    if (watched[0].revents != 0) return;
    watchState(elapsed);
  }
}

bool WorkerConnection::collectOutput() {
  if (!outputOpen_ || !hasInput(process_->output())) return false;
  std::array<char, 65536> buffer;
  const ssize_t size = read(process_->output(), buffer.data(), buffer.size());
  if (size <= 0) return outputOpen_ = false;
  output_.append(buffer.data(), static_cast<std::size_t>(size));
  if (setup_.isAttached) std::fwrite(buffer.data(), 1, static_cast<std::size_t>(size), stderr);
  if (output_.size() > 2 * keptOutput) output_.erase(0, output_.size() - keptOutput);
  return true;
}

void WorkerConnection::endWorker() {
  process_->end();
  for (int reads = 0; reads < 16 && collectOutput(); ++reads) {
  }
}

void WorkerConnection::watchState(Clock::duration elapsed) {
  waited_ += elapsed;
  if ((unseen_ += elapsed) < pollInterval) return;
  const Clock::duration span = std::exchange(unseen_, {});
  if (process_->hasEnded() && !hasInput(process_->channel())) explainEnding();
  if (setup_.limits.megabytes > 0 && hasOutgrown(process_->id(), setup_.limits.megabytes)) {
    throw outOfMemory();
  }
  const ProcessState state = stateOf(process_->id());
  // One that has just written to us is asleep only until we have read it.
  const bool wrote = hasInput(process_->channel()) || (outputOpen_ && hasInput(process_->output()));
  if (state == ProcessState::Asleep && !wrote) asleep_ += span;
  if (state == ProcessState::Stopped) stopped_ += span;
  if (asleep_ >= (setup_.hangs->sleeps ? 3 * pollInterval : longestPause)) explainSleep();
  if (stopped_ >= longestPause) throw MachineFault("the worker process was stopped from outside");
  if (waited_ > std::chrono::duration<double>(setup_.limits.wallSeconds())) {
    throw MachineFault(fmt::format("the worker process did not get its CPU time within {} seconds",
                                   setup_.limits.wallSeconds()));
  }
}

void WorkerConnection::watchStall(const std::vector<double>& report) {
  if (report[0] < stall_.seconds) stall_ = {};
  const double before = std::exchange(stall_.seconds, report[0]);
  const auto reaches = [&](double mark) { return before < mark && stall_.seconds >= mark; };
  if (stall_.samples.size() == mostSamples) stall_.samples.erase(stall_.samples.begin());
  stall_.samples.emplace_back(report.begin() + 1, report.end());

  if (setup_.isHasty && reaches(longStall)) throw SolutionFault(FaultKind::TimedOut, "stalled");
  HangWatch& hangs = *setup_.hangs;
  if (reaches(notableStall) || reaches(longStall)) {
    kill(process_->id(), SIGSTOP);
    if (reaches(longStall)) stall_.trial = std::unique_lock(hangs.trial);
    if (hangs.secondsSpent() > 0) {
      if (const auto known = hangs.recall(stalledLoops())) throw faultOf(*known);
    }
    kill(process_->id(), SIGCONT);
  }
  const double full = setup_.callSeconds > 0 ? setup_.callSeconds : setup_.limits.cpuSeconds;
  if (stall_.seconds >= (hangs.secondsSpent() < fullTrials * full ? full : longStall)) {
    throw endInLoop(FaultKind::TimedOut, "used up its CPU time");
  }
}

std::vector<std::string> WorkerConnection::stalledLoops() const {
  return setup_.hangs->loopsAround(
      sourceLinesOf(setup_.library, setup_.limits.confinement, stall_.samples));
}

SolutionFault WorkerConnection::endInLoop(FaultKind kind, const std::string& what) {
  endWorker();
  const HangWatch::Hang hang{kind, what, stalledLoops()};
  setup_.hangs->record(hang, stall_.seconds);
  return faultOf(hang);
}

SolutionFault WorkerConnection::outOfMemory() {
  if (stall_.seconds < notableStall) return {FaultKind::Crashed, "ran out of memory"};
  SolutionFault fault = endInLoop(FaultKind::Crashed, "ran out of memory");
  process_.reset();
  return fault;
}

void WorkerConnection::explainCrash(const std::vector<double>& report) {
  endWorker();
  if (setup_.isHasty) throw SolutionFault(FaultKind::Crashed, "crashed");
  throw SolutionFault(FaultKind::Crashed,
                      describeCrash(setup_.library, setup_.limits.confinement, report, output_));
}

void WorkerConnection::explainSleep() {
  setup_.hangs->sleeps = true;
  stall_.samples.clear();
  kill(process_->id(), SIGPROF);
  // A report is written in one piece, so it is all there once any of it is.
  std::array<double, maxStackDepth + 2> frame{};
  if (hasInput(process_->channel(), longestPause) &&
      read(process_->channel(), frame.data(), sizeof frame) > 0) {
    const auto header = std::bit_cast<FrameHeader>(frame[0]);
    const std::size_t size = std::clamp<std::size_t>(header.size, 1, maxStackDepth + 1);
    stall_.samples = {{frame.data() + 2, frame.data() + 1 + size}};
  }
  endWorker();
  throw SolutionFault(
      FaultKind::TimedOut,
      fmt::format("stopped computing{}: it is asleep or in a deadlock", inLoops(stalledLoops())));
}

void WorkerConnection::explainEnding() {
  // The channel closes just before the process is gone. Ending it first would hide how it ended.
  for (int waits = 0; waits < 5000 && !process_->hasEnded(); ++waits) poll(nullptr, 0, 1);
  if (!process_->hasEnded()) throw garbled();
  endWorker();
  const Ending ending = process_->end();
  const int limit = setup_.limits.cpuSeconds;
  // For its limit the kernel counts ticks, which on a busy machine run well ahead of the exact time
  // that it reports. A SIGKILL comes from the limit only a second later.
  const bool usedUp = (ending.signal == SIGXCPU && ending.cpuSeconds >= 0.25 * limit) ||
                      (ending.signal == SIGKILL && ending.cpuSeconds >= limit);
  if (usedUp) {
    const bool inOneStall = stall_.seconds >= 0.5 * ending.cpuSeconds;
    if (inOneStall) throw endInLoop(FaultKind::TimedOut, "used up its CPU time");
    throw SolutionFault(FaultKind::TimedOut, fmt::format("used up its {} s of CPU time", limit));
  }
  if (ending.signal == 0) {
    throw SolutionFault(
        FaultKind::Crashed,
        fmt::format("ended the program (exit code {}) instead of returning", ending.exitCode));
  }
  constexpr std::array crashes{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGSYS, SIGPIPE};
  const bool crashed = std::ranges::count(crashes, ending.signal) > 0;
  if (crashed) explainCrash({static_cast<double>(ending.signal)});
  throw MachineFault(
      fmt::format("the worker process was ended from outside, by signal {}", ending.signal));
}

}  // namespace tumble
