// Turns the call stacks that a worker reports into lines of the solution's files, and a crash
// into a sentence that gives its cause and its line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/engine/worker/limits.hpp"

namespace tumble {

/// A solution's debug information places its files in this folder, wherever they really are.
constexpr const char* solutionMarker = "/solution";

/// Where debuggers look for the debug information of a library that does not hold its own.
inline std::filesystem::path debugFolderOf(const std::filesystem::path& library) {
  return library.string() + ".dSYM";
}

struct SourceLine {
  std::string file;
  std::size_t number = 0;  ///< 0 for code that the compiler gives to no line

  std::string text() const { return file + ":" + std::to_string(number); }
  bool operator==(const SourceLine& other) const = default;
};

/// Offsets into a library, innermost first. They come from the solution, and may be anything.
using CallStack = std::vector<double>;

/// For each stack, its lines in the solution, innermost first.
std::vector<std::vector<SourceLine>> sourceLinesOf(const std::filesystem::path& library,
                                                   Confinement confinement,
                                                   const std::vector<CallStack>& stacks);

/// `report` is a crash frame's numbers, and `output` what the solution printed.
std::string describeCrash(const std::filesystem::path& library, Confinement confinement,
                          const std::vector<double>& report, const std::string& output);

}  // namespace tumble
