// How a run of a check is watched and steered, when the aim is to learn why it fails.
#pragma once

#include "grader/engine/checks/named_values.hpp"

namespace tumble {

/// One call of a hook that a check is about to make.
struct PendingCall {
  using Walk = std::function<void(const Visit&)>;

  const char* function;
  Walk inputs;
  std::function<void()> perform;
  /// The arguments that the hook may change, under their own names, and then "result".
  Walk outputs;
};

class Observer {
 public:
  virtual ~Observer() = default;

  /// Makes the call. It may change the inputs before, and the outputs after.
  virtual void make(const PendingCall& call) = 0;

  /// Whether the check is to go on as if the comparison had held.
  virtual bool letsPass(const Comparison& comparison) = 0;

  /// Runs `work`, whose calls are no part of the check, if it has a use for notes.
  virtual void aside(const std::function<void()>& work) = 0;
  virtual void note(const Comparison& comparison) = 0;
};

}  // namespace tumble
