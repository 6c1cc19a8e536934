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

  void answer(Packet& request, Packet& reply) const {
    handlers_.at(request.read<std::string>())(request, reply);
  }

 private:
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
