#include "grader/system/progress.hpp"

#include <fmt/format.h>

#include "grader/system/text.hpp"

namespace tumble {

void Progress::show(const std::string& activity, std::size_t done, std::size_t total) {
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  const std::chrono::milliseconds pause(onTerminal_ ? 80 : 4000);
  if (!shown_ || !showsSteps_ || (now - last_ < pause && (lineOpen_ || !onTerminal_))) return;
  last_ = now;
  erase();
  fmt::print(stderr, "{} ({} of {}){}", shortened(activity, 56), done, total,
             onTerminal_ ? "" : "\n");
  lineOpen_ = onTerminal_;
}

void Progress::say(const std::string& line) {
  const std::lock_guard lock(mutex_);
  erase();
  if (shown_) fmt::print(stderr, "{}\n", printable(line));
}

void Progress::erase() {
  if (lineOpen_) std::fputs("\r\x1b[K", stderr);
  lineOpen_ = false;
}

}  // namespace tumble
