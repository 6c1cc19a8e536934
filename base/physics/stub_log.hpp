// Lets a step carry on past hooks that are not written yet.
#pragma once

#include <set>
#include <string>

#include "base/physics/hook.hpp"

namespace tumble {

class StubLog {
 public:
  /// Runs `call`. If it meets a stub, notes the stub's task and returns false.
  template <class Call>
  bool attempt(const Call& call) {
    try {
      call();
      return true;
    } catch (const NotAttempted& stub) {
      tasks_.insert(stub.task);
      return false;
    }
  }

  /// The same, for a hook that a step calls thousands of times: once it has met a stub, which is
  /// slow, `isStub` is set and it is not called again.
  template <class Call>
  void attempt(bool& isStub, const Call& call) {
    if (!isStub) isStub = !attempt(call);
  }

  const std::set<std::string>& tasks() const { return tasks_; }

 private:
  std::set<std::string> tasks_;
};

}  // namespace tumble
