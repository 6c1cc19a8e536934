#include "grader/engine/worker/connection.hpp"

#include "base/link/protocol.hpp"
#include "grader/system/text.hpp"

namespace tumble {

SolutionFault Connection::garbled() {
  return {SolutionFault::Kind::Crashed,
          "the solution's reply was garbled: it may have overwritten memory that is not its own"};
}

Packet Connection::answerTo(const Packet& request) {
  using Kind = SolutionFault::Kind;
  Packet reply = exchange(request);
  const auto outcome = reply.read<Outcome>();
  metWork_ |= outcome != Outcome::NotAttempted && outcome != Outcome::Stopped;
  if (outcome == Outcome::Answered) return reply;

  const std::string text = shortened(reply.read<std::string>(), 300);
  if (outcome == Outcome::NotAttempted) {
    stub_ = SolutionFault(Kind::Stub, text + " is not attempted", {text});
    throw SolutionFault(*stub_);
  }
  if (outcome == Outcome::Stopped) {
    const std::string task = shortened(reply.read<std::string>(), 60);
    SolutionFault fault =
        task.empty() ? SolutionFault(Kind::Crashed, text) : SolutionFault(Kind::Stub, text, {task});
    fault.isSentence = true;
    throw SolutionFault(fault);
  }
  if (outcome == Outcome::OutOfMemory) throw outOfMemory();
  if (outcome == Outcome::Threw) throw SolutionFault(Kind::Crashed, "threw an exception: " + text);
  throw garbled();
}

}  // namespace tumble
