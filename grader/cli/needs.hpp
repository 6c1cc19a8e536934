// What Tumble needs of a machine, and whether this one has it.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace tumble {

struct Need {
  std::string name;
  std::string purpose;  ///< what cannot be done without it
  bool essential;       ///< for checking code and making videos
  std::string remedy;   ///< a command, where there is one

  /// Tries it out. Returns what was found, or throws a std::exception that says what is wrong.
  std::function<std::string()> probe;
};

std::vector<Need> machineNeeds();

}  // namespace tumble
