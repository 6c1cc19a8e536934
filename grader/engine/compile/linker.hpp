// Links compiled files into a library that a worker can load.
//
// All that a file defines is first given a name of that file's own, so no two files can clash.
// Each name of a hook is then made an alias of the one definition that counts. That reaches even a
// call from the file that holds another definition, and so lets the reference stand in for a single
// hook of a solution that is all in one file. Where the linker has no such aliases, the definition
// that counts keeps the hook's name instead, and a file that holds another goes on calling its own.
#pragma once

#include "grader/engine/compile/compiler.hpp"
#include "grader/engine/compile/definitions.hpp"

namespace tumble {

struct Linkage {
  fs::path library;     ///< empty if it does not link
  std::string culprit;  ///< the file that keeps it from linking
  std::string error;
};

/// The reference's part in a library.
struct StandIns {
  const Definitions* reference = nullptr;
  std::set<std::string> replaced;  ///< hooks in which it takes the solution's place
  std::set<std::string> trusted;   ///< those of the solution that it calls instead of its own
};

/// Threads may share one. A fault of the machine is a std::runtime_error.
class Linker {
 public:
  explicit Linker(const Compiler& compiler);

  Linkage link(const Definitions& solution, const StandIns& standIns, int jobs) const;

  HookFiles hooks;

 private:
  const Compiler& compiler_;
  fs::path service_;
  std::string serviceHash_;
};

}  // namespace tumble
