// How a command tells the program its name, its options and what it does. Only main.cpp knows the
// library that parses them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tumble {

enum ExitCode {
  Success = 0,
  FellShort = 1,  ///< a check failed, the base is not attempted, no compile, a simulation broke
  BadInput = 2,
  GraderBroke = 3,
};

struct Option {
  /// "--name" for an option or flag; a word in capitals for an argument.
  std::string name;
  /// Where its value goes. A bool is a flag, and an int must be at least 1.
  std::variant<bool*, int*, std::optional<std::uint64_t>*, std::string*, std::vector<std::string>*>
      value;
  std::string help;
  std::string valueName{};  ///< such as "DIR"
  bool required = false;
};

/// A command keeps its options' values as its members.
class Subcommand {
 public:
  virtual ~Subcommand() = default;

  struct Manual {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    std::vector<Option> options;
  };
  virtual Manual manual() = 0;

  /// Bad input is an InputError. Any other exception is a fault of the grader.
  virtual ExitCode run() = 0;

  bool hasGoogleTestFlags = false;  ///< only `check` takes them
};

/// The commands of this build. Each adds itself as the program starts.
std::vector<Subcommand*>& subcommands();

template <class Type>
bool registerSubcommand() noexcept {
  static Type command;
  subcommands().push_back(&command);
  return true;
}

}  // namespace tumble
