// The grader's end of the link to a compiled solution.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/link/packet.hpp"

namespace tumble {

/// The solution gave no answer. The message says why, in words for its author.
struct SolutionFault : std::runtime_error {
  enum class Kind { Stub, Crashed, TimedOut, NotANumber };

  SolutionFault(Kind why, const std::string& message, std::vector<std::string> tasks = {})
      : std::runtime_error(message), kind(why), stubs(std::move(tasks)) {}

  Kind kind;
  std::vector<std::string> stubs;  ///< the tasks whose stubs were met
  bool atStart = false;  ///< it struck while global variables were made, before any hook was called
  bool isSentence = false;  ///< the message stands alone, with no "the solution" before it
};

/// The machine got in the way, as by killing or stopping a process. Another try may go well.
struct MachineFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Calls `work` until it ends without a MachineFault, but three times at most.
template <class Work>
auto despiteTheMachine(const Work& work) {
  for (int triesLeft = 2;; --triesLeft) {
    try {
      return work();
    } catch (const MachineFault&) {
      if (triesLeft == 0) throw;
    }
  }
}

class Connection {
 public:
  virtual ~Connection() = default;

  /// Throws SolutionFault for what the solution does wrong, and anything else for our own faults.
  template <class Result, class... Arguments>
  Result call(const std::string& name, const Arguments&... arguments) {
    Packet request;
    request.write(name, arguments...);
    try {
      return answerTo(request).readLast<Result>();
    } catch (const MalformedPacket&) {
      throw garbled();
    }
  }

  /// Forgets the solution's global variables, where that can be done.
  virtual void restart() {}

  /// Gives the solution the CPU time that a whole scene may take. It may restart for that.
  virtual void allowLongRun() {}

  /// The end of what the solution has printed.
  virtual std::string output() const { return {}; }

  /// The last stub that a call met, if no call has met anything else.
  std::optional<SolutionFault> onlyStub() const { return metWork_ ? std::nullopt : stub_; }

  static SolutionFault garbled();

 private:
  virtual Packet exchange(const Packet& request) = 0;
  virtual SolutionFault outOfMemory() {
    return {SolutionFault::Kind::Crashed, "ran out of memory"};
  }

  /// The reply, read as far as its result.
  Packet answerTo(const Packet& request);

  std::optional<SolutionFault> stub_;
  bool metWork_ = false;
};

}  // namespace tumble
