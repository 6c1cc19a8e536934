// Runs a solution in a process of its own, so that nothing it does can harm the grader.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "grader/system/process.hpp"
#include "grader/worker/connection.hpp"
#include "grader/worker/frame.hpp"
#include "grader/worker/limits.hpp"

namespace tumble {

struct WorkerSetup {
  std::filesystem::path library;
  Limits limits;
  std::vector<std::string> environment{};  ///< all of it: nothing is inherited
};

/// The worker starts with the first call, and again with the first after a fault or a restart.
class WorkerConnection : public Connection {
 public:
  explicit WorkerConnection(WorkerSetup setup) : setup_(std::move(setup)) {}

  void restart() override { process_.reset(); }
  std::string output() const override;

 private:
  using Clock = std::chrono::steady_clock;

  Packet exchange(const Packet& request) override;
  void start();
  void send(const void* data, std::size_t size);
  void receive(void* data, std::size_t size);
  void awaitChannel(short event);
  bool collectOutput();
  void watchForSleep();
  [[noreturn]] void explainEnding();
  [[noreturn]] void explainCrash(const std::vector<double>& report);

  WorkerSetup setup_;
  std::optional<Process> process_;
  bool outputOpen_ = false;
  std::string output_;
  Clock::duration waited_{};  ///< for this worker, in all
  Clock::duration asleep_{};  ///< of which it was seen to sleep
};

}  // namespace tumble
