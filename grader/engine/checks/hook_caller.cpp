#include "grader/engine/checks/hook_caller.hpp"

#include <fmt/format.h>

#include "grader/system/text.hpp"

namespace tumble {

void HookCaller::make(const PendingCall& call) {
  Trial* trial = Trial::running();
  if (trial != nullptr && trial->observer != nullptr) return trial->observer->make(call);
  if (trial != nullptr && trial->given.empty()) {
    std::vector<std::string> inputs;
    call.inputs([&](const NamedValue& input) {
      if (input.kind != NamedValue::Kind::ListSize)
        inputs.push_back(fmt::format("{} = {}", input.name, show(input.value)));
    });
    trial->lastCall = shortened(
        fmt::format("{}{}{}", call.function, inputs.empty() ? "" : " with ", join(inputs, ", ")),
        600);
  }
  call.perform();
}

}  // namespace tumble
