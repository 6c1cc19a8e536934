// Starts other programs, never through a shell.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tumble {

/// An open file descriptor that closes itself.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept { std::swap(number_, other.number_); }
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_ = -1;
};

struct Command {
  std::vector<std::string> words;
  std::filesystem::path folder{};  ///< to run in; empty for the present one
  /// "NAME=value" for each variable. Without a list, the program inherits ours.
  std::optional<std::vector<std::string>> environment{};
  std::size_t keptBytes = 1 << 20;  ///< of its output, by `run`
  bool sharesOutput = false;  ///< its standard output is ours, and only its errors are collected
};

struct Ending {
  int exitCode = 0;  ///< -1 after a signal
  int signal = 0;
  double cpuSeconds = 0;  ///< its own and its children's
  double peakMegabytes = 0;
};

/// A running program in a process group of its own. The group is killed with this object.
class Process {
 public:
  /// The program finds its end of `channel()` under this descriptor.
  static constexpr int channelDescriptor = 3;

  /// Throws std::runtime_error if the program cannot be started.
  explicit Process(const Command& command);
  ~Process() { end(); }

  pid_t id() const { return id_; }
  int output() const { return output_.number(); }    ///< its standard output and error together
  int channel() const { return channel_.number(); }  ///< a two-way socket

  /// Kills whatever is left of the group, and says how the program ended.
  Ending end();
  /// Waits for the program to end by itself.
  Ending wait();
  bool hasEnded() const;

 private:
  pid_t id_ = 0;
  Descriptor output_;
  Descriptor channel_;
  std::optional<Ending> ending_;
};

struct Finished : Ending {
  std::string output;  ///< its start
};

/// Runs a program to its end. After `wallSeconds` it is killed, and `signal` is SIGALRM.
Finished run(const Command& command, double wallSeconds = 3600);

/// The program of that name on PATH, if there is one.
std::optional<std::filesystem::path> findProgram(const std::string& name);

}  // namespace tumble
