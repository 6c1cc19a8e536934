// Turns a crash into a sentence that gives the cause and the student's own line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/worker/limits.hpp"

namespace tumble {

/// A solution's debug information places its files in this folder, wherever they really are.
constexpr const char* solutionMarker = "/solution";

/// `report` is a crash frame's numbers, and `output` what the solution printed.
std::string describeCrash(const std::filesystem::path& library, Confinement confinement,
                          const std::vector<double>& report, const std::string& output);

}  // namespace tumble
