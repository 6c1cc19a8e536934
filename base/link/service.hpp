// The solution's end of the link: turns requests into calls.
#pragma once

#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <tuple>

#include "base/link/packet.hpp"

/// Marks a function of service/requests.hpp, which the checks can then call as they do a hook.
#define TUMBLE_REQUEST

namespace tumble {

class Service {
 public:
  /// Answers the request `name` by reading `function`'s arguments and writing back its result.
  template <class Function>
  void offer(const std::string& name, Function function) {
    add</*inPlace=*/false>(name, std::function(function));
  }

  /// The same for a function that changes its arguments: the reply holds those that it takes by
  /// reference and not as const, and then its result, if it has one.
  template <class Result, class... Arguments>
  void offerInPlace(const std::string& name, Result (*function)(Arguments...)) {
    add</*inPlace=*/true>(name, std::function(function));
  }

  void answer(Packet& request, Packet& reply) const {
    const auto name = request.read<std::string>();
    if (!handlers_.contains(name)) throw std::logic_error("no request is offered as " + name);
    handlers_.at(name)(request, reply);
  }

 private:
  template <bool inPlace, class Parameter, class T>
  static void writeIfChanged(Packet& reply, const T& value) {
    if constexpr (inPlace && std::is_same_v<Parameter, T&>) reply.write(value);
  }

  template <bool inPlace, class Result, class... Arguments>
  void add(const std::string& name, const std::function<Result(Arguments...)>& function) {
    if (handlers_.contains(name)) throw std::logic_error("two requests are named " + name);
    handlers_[name] = [function](Packet& request, Packet& reply) {
      const auto call = [&](auto&... values) {
        if constexpr (std::is_void_v<Result>) {
          function(values...);
          (writeIfChanged<inPlace, Arguments>(reply, values), ...);
        } else {
          const Result result = function(values...);
          (writeIfChanged<inPlace, Arguments>(reply, values), ...);
          reply.write(result);
        }
      };
      auto arguments = request.readLast<std::tuple<std::decay_t<Arguments>...>>();
      std::apply(call, arguments);
    };
  }

  std::map<std::string, std::function<void(Packet&, Packet&)>> handlers_;
};

/// Each assignment defines this, with the requests that its scenes need.
Service assignmentService();

/// Offers each hook, and each TUMBLE_REQUEST. cmake/hooks.cmake writes it.
void offerHooks(Service& service);

}  // namespace tumble
