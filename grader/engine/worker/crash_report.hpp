// Turns a crash into a sentence that gives the cause and the student's own line.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/engine/worker/source_lines.hpp"

namespace tumble {

/// `report` is a crash frame's numbers, and `output` what the solution printed.
std::string describeCrash(const std::filesystem::path& library, Confinement confinement,
                          const std::vector<double>& report, const std::string& output);

}  // namespace tumble
