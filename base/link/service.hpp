// The solution's end of the link: turns requests into calls.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "base/link/packet.hpp"

namespace tumble {

class Service {
 public:
  /// Answers the request `name` by reading `function`'s arguments and writing back its result.
  template <class Function>
  void offer(const std::string& name, Function function) {
    add(name, std::function(function));
  }

  /// The same for a function that changes its arguments: the reply holds those that it takes by
  /// reference and not as const, and then its result, if it has one.
  template <class Result, class... Arguments>
  void offerInPlace(const std::string& name, Result (*function)(Arguments...)) {
    handlers_[name] = [function](Packet& request, Packet& reply) {
      const auto call = [&](auto&... values) {
        if constexpr (std::is_void_v<Result>) {
          function(values...);
          (writeIfChangeable<Arguments>(reply, values), ...);
        } else {
          const Result result = function(values...);
          (writeIfChangeable<Arguments>(reply, values), ...);
          reply.write(result);
        }
      };
      auto arguments = request.read<std::tuple<std::decay_t<Arguments>...>>();
      std::apply(call, arguments);
    };
  }

  void answer(Packet& request, Packet& reply) const {
    handlers_.at(request.read<std::string>())(request, reply);
  }

 private:
  template <class Parameter, class T>
  static void writeIfChangeable(Packet& reply, const T& value) {
    if constexpr (std::is_same_v<Parameter, T&>) reply.write(value);
  }

  template <class Result, class... Arguments>
  void add(const std::string& name, const std::function<Result(Arguments...)>& function) {
    handlers_[name] = [function](Packet& request, Packet& reply) {
      auto arguments = request.read<std::tuple<std::decay_t<Arguments>...>>();
      reply.write(std::apply(function, arguments));
    };
  }

  std::map<std::string, std::function<void(Packet&, Packet&)>> handlers_;
};

/// Each assignment defines this, with a request for each thing that its checks and scenes need.
Service assignmentService();

}  // namespace tumble
