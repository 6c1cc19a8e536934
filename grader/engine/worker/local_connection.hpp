// Runs a solution inside this process, where a debugger and printf reach it. Nothing limits it.
#pragma once

#include <filesystem>

#include "base/link/protocol.hpp"
#include "grader/engine/worker/connection.hpp"

namespace tumble {

/// If the solution crashes or calls exit, this process says so and ends with exit code 1.
class LocalConnection : public Connection {
 public:
  explicit LocalConnection(const std::filesystem::path& library);

 private:
  Packet exchange(const Packet& request) override;

  EntryPoint answer_;
};

}  // namespace tumble
