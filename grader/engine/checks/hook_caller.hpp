// What each assignment's class `Hooks` is made of. cmake/hooks.cmake writes that class, with a
// member for each hook that takes and changes its arguments as the hook does.
#pragma once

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
    constexpr bool isVoid = std::is_void_v<Result>;
    std::tuple<std::decay_t<Parameters>...> copies(arguments...);
    std::conditional_t<isVoid, std::tuple<>, Result> result{};
    const auto callOn = [&](auto&... values) {
      const auto changed = std::tuple_cat(ifChangeable<Parameters>(values)...);
      const auto inputs = [&](const Visit& visit) {
        walkAll(visit, "", names.parameters, values...);
      };
      const auto perform = [&] {
        if constexpr (isVoid)
          callInPlace<Result>(names.function, changed, values...);
        else
          result = callInPlace<Result>(names.function, changed, values...);
      };
      const auto outputs = [&](const Visit& visit) {
        [[maybe_unused]] std::size_t index = 0;
        (walkIf<isChangeable<Parameters>>(visit, nameAt(names.parameters, index++), values), ...);
        walk(visit, returnsItsFirst<Result, Parameters...> ? nameAt(names.parameters, 0) : "result",
             result);
      };
      make({names.function, inputs, perform, outputs});
      std::tuple_cat(ifChangeable<Parameters>(arguments)...) = changed;
    };
    std::apply(callOn, copies);
    if constexpr (!isVoid) return result;
  }

 private:
  /// Through the running check's observer, if it has one.
  static void make(const PendingCall& call);

  template <class Parameter>
  static constexpr bool isChangeable = std::is_same_v<Parameter, std::decay_t<Parameter>&>;

  /// As in `Body update(Body body, double dt)`, whose result is the same body afterwards.
  template <class Result, class... Parameters>
  static constexpr bool returnsItsFirst =
      std::is_same_v<Result, std::tuple_element_t<0, std::tuple<Parameters..., int>>>&&
          std::is_aggregate_v<Result>;

  template <bool wanted, class T>
  static void walkIf(const Visit& visit, const std::string& name, T& value) {
    if constexpr (wanted) walk(visit, name, value);
  }

  template <class Parameter, class T>
  static auto ifChangeable(T& argument) {
    if constexpr (isChangeable<Parameter>) {
      return std::tie(argument);
    } else {
      return std::tuple();
    }
  }
};

}  // namespace tumble
