// The grader's end of the link to a compiled solution.
#pragma once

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
};

class Connection {
 public:
  virtual ~Connection() = default;

  /// Throws SolutionFault for what the solution does wrong, and anything else for our own faults.
  template <class Result, class... Arguments>
  Result call(const std::string& name, const Arguments&... arguments) {
    Packet request;
    request.write(name, arguments...);
    try {
      return answerTo(request).read<Result>();
    } catch (const MalformedPacket&) {
      throw garbled();
    }
  }

  /// Forgets the solution's global variables, where that can be done.
  virtual void restart() {}

  /// The end of what the solution has printed.
  virtual std::string output() const { return {}; }

  static SolutionFault garbled();

 private:
  virtual Packet exchange(const Packet& request) = 0;

  /// The reply, read as far as its result.
  Packet answerTo(const Packet& request);
};

}  // namespace tumble
