// Runs a solution in a process of its own, so that nothing it does can harm the grader.
#pragma once

#include <chrono>
#include <memory>

#include "grader/engine/worker/connection.hpp"
#include "grader/engine/worker/frame.hpp"
#include "grader/engine/worker/hang_watch.hpp"
#include "grader/system/process.hpp"

namespace tumble {

struct WorkerSetup {
  std::filesystem::path library;
  Limits limits;
  std::vector<std::string> environment{};  ///< all of it: nothing is inherited
  int callSeconds = 0;  ///< of CPU time for one call or one step; 0 for the worker's whole limit
  std::shared_ptr<HangWatch> hangs = std::make_shared<HangWatch>();
  int longRunSeconds = 0;  ///< what `allowLongRun` makes the limit on CPU time; 0 for no change
  /// For experiments: a long stall is taken for a hang at once, and no fault is traced to its line.
  bool isHasty = false;
  /// For the user's own runs: the solution prints to our terminal, and has our environment.
  bool isAttached = false;
};

/// The worker starts with the first call, and again with the first after a fault or a restart.
/// A worker that is killed or stopped from outside is a MachineFault.
class WorkerConnection : public Connection {
 public:
  explicit WorkerConnection(WorkerSetup setup) : setup_(std::move(setup)) {}

  ~WorkerConnection() override;

  void restart() override;
  void allowLongRun() override;
  std::string output() const override;

 protected:
  Packet exchange(const Packet& request) override;

 private:
  using Clock = std::chrono::steady_clock;

  /// The call or step that the solution has been at for some time.
  struct Stall {
    double seconds = 0;
    std::vector<CallStack> samples;
    std::unique_lock<std::mutex> trial;
  };

  SolutionFault outOfMemory() override;
  void start();
  void dismiss();
  void send(const void* data, std::size_t size);
  void receive(void* data, std::size_t size);
  std::vector<double> await(FrameHeader::Kind kind);
  void awaitChannel(short event);
  bool collectOutput();
  void endWorker();

  void watchState(Clock::duration elapsed);
  void watchStall(const std::vector<double>& report);
  std::vector<std::string> stalledLoops() const;
  SolutionFault endInLoop(SolutionFault::Kind kind, const std::string& what);
  [[noreturn]] void explainCrash(const std::vector<double>& report);
  [[noreturn]] void explainSleep();
  [[noreturn]] void explainEnding();

  WorkerSetup setup_;
  std::optional<Process> process_;
  bool outputOpen_ = false;
  std::string output_;
  Stall stall_;
  Clock::duration waited_{};   ///< for this worker, in all
  Clock::duration unseen_{};   ///< of which since its state was last looked at
  Clock::duration asleep_{};   ///< of which it was seen to sleep
  Clock::duration stopped_{};  ///< and to be stopped
};

}  // namespace tumble
