// Turns the call stacks that a worker reports into lines of the solution's files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/engine/worker/limits.hpp"

namespace tumble {

/// A solution's debug information places its files in this folder, wherever they really are.
constexpr const char* solutionMarker = "/solution";

struct SourceLine {
  std::string file;
  std::size_t number = 0;  ///< 0 for code that the compiler gives to no line

  std::string text() const { return file + ":" + std::to_string(number); }
};

/// Offsets into a library, innermost first. They come from the solution, and may be anything.
using CallStack = std::vector<double>;

/// For each stack, its lines in the solution, innermost first.
std::vector<std::vector<SourceLine>> sourceLinesOf(const std::filesystem::path& library,
                                                   Confinement confinement,
                                                   const std::vector<CallStack>& stacks);

}  // namespace tumble
