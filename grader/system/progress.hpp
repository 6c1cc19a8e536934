// Shows on standard error how far long work has got.
#pragma once

#include <unistd.h>

#include <chrono>
#include <mutex>
#include <string>

namespace tumble {

/// On a terminal this is one line that is rewritten, and erased at the end. In a log it is a line
/// every few seconds. Threads may share one.
class Progress {
 public:
  explicit Progress(bool shown = true) : shown_(shown) {}
  ~Progress() { erase(); }

  void show(const std::string& activity, std::size_t done, std::size_t total);

  /// From now on, a log gets only the lines that stay.
  void keepLogShort() { showsSteps_ = onTerminal_; }

  /// A line that stays.
  void say(const std::string& line);

 private:
  void erase();

  bool shown_;
  bool onTerminal_ = isatty(STDERR_FILENO) != 0;
  bool showsSteps_ = true;
  bool lineOpen_ = false;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
};

}  // namespace tumble
