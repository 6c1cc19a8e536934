// Serves a desk over HTTP. It is built only where cpp-httplib is installed.
#pragma once

#include <functional>
#include <string>

namespace tumble {

class Desk;

struct DeskAddress {
  std::string host = "127.0.0.1";
  int port = 0;          ///< 0 takes any that is free
  std::string origin{};  ///< where markers reach it by another name, as through a proxy
};

/// Tells `listening` the port, and never returns. Throws InputError if it cannot listen there.
void serveDesk(Desk& desk, const DeskAddress& address, const std::function<void(int)>& listening);

}  // namespace tumble
