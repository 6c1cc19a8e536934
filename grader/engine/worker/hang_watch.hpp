// What the workers of one submission have learnt of its endless loops. The first worker in a loop
// is given its full time. Any other that lingers in the same loop is ended at once, so that a hang
// costs seconds however many checks and videos reach it.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "grader/engine/worker/connection.hpp"
#include "grader/engine/worker/source_lines.hpp"

namespace tumble {

/// Threads may share one.
class HangWatch {
 public:
  /// `sources` are the solution's files, by path.
  explicit HangWatch(std::map<std::string, std::string> sources = {})
      : sources_(std::move(sources)) {}

  /// "file:line" of the loops that nearly all of the samples are in, innermost first. Where the
  /// source shows no loop, it is the innermost line that they share.
  std::vector<std::string> loopsAround(const std::vector<std::vector<SourceLine>>& samples) const;

  /// How a worker came to its end.
  struct Hang {
    SolutionFault::Kind kind;
    std::string what;
    std::vector<std::string> loops;
  };

  void record(const Hang& hang, double seconds);

  /// An earlier hang whose innermost loop is among these. It keeps only the loops that are.
  std::optional<Hang> recall(const std::vector<std::string>& loops) const;

  double secondsSpent() const { return secondsSpent_; }

  /// Held by the one worker that is being given its full time. The others wait to hear of it.
  std::mutex trial;
  /// A worker has gone to sleep for good.
  std::atomic<bool> sleeps = false;

 private:
  std::map<std::string, std::string> sources_;
  mutable std::mutex mutex_;
  std::map<std::string, Hang> hangs_;  ///< by the innermost loop
  std::atomic<double> secondsSpent_ = 0;
};

}  // namespace tumble
