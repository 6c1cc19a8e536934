// The compiler on this machine, and the flags that a solution is built with.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/system/object_format.hpp"

namespace tumble {

enum class Profile {
  Check,     ///< quick to build and to run, with assertions; what marks are given on
  Debug,     ///< the same checks, with variables that a debugger can show
  Sanitize,  ///< with AddressSanitizer and UBSan
  Release,   ///< fastest to run, without assertions
};

using Words = std::vector<std::string>;

Words concatenated(std::initializer_list<Words> lists);

struct Toolchain {
  std::filesystem::path program;
  std::string version;
  bool isClang = false;
  Words compileFlags{};
  Words linkFlags{};
  Words workerEnvironment{};  ///< what a process needs to load the result
  const ObjectFormat* format = &nativeObjectFormat();

  /// Throws std::runtime_error if there is no compiler.
  static Toolchain find(Profile profile);

  /// Of g++ and clang, the one that this is not, if it is installed.
  std::optional<Toolchain> other(Profile profile) const;
};

}  // namespace tumble
