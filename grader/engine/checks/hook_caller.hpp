// What each assignment's class `Hooks` is made of. cmake/hooks.cmake writes that class, with a
// member for each hook that takes and changes its arguments as the hook does.
#pragma once

#include "grader/engine/checks/named_values.hpp"
#include "grader/engine/checks/trial.hpp"
#include "grader/engine/scenes/scene_client.hpp"

namespace tumble {

struct HookNames {
  const char* function;
  const char* parameters;  ///< with commas between
};

/// Calls the solution that the running check is about.
class HookCaller : public SceneClient {
 public:
  explicit HookCaller(Connection& connection = Trial::current().connection)
      : SceneClient(connection) {}

 protected:
  template <class Result, class... Parameters>
  Result callHook(HookNames names, std::type_identity_t<Parameters>... arguments) {
    if (Trial* trial = Trial::running(); trial != nullptr && trial->given.empty()) {
      NamedValues inputs;
      addNamed(inputs, "", names.parameters, arguments...);
      std::string words = names.function;
      for (const char* separator = " with "; const auto& [name, value] : inputs) {
        words += fmt::format("{}{} = {}", std::exchange(separator, ", "), name, show(value));
      }
      trial->lastCall = shortened(words, 600);
    }
    return callInPlace<Result>(
        names.function, std::tuple_cat(ifChangeable<Parameters>(arguments)...), arguments...);
  }

 private:
  template <class Parameter, class T>
  static auto ifChangeable(T& argument) {
    if constexpr (std::is_same_v<Parameter, std::remove_const_t<T>&>) {
      return std::tie(argument);
    } else {
      return std::tuple();
    }
  }
};

}  // namespace tumble
