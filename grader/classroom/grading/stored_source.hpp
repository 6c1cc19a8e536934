// The code that was marked, kept beside its result. It is a zip, so any file name will do.
#pragma once

#include "grader/classroom/grading/results_folder.hpp"
#include "grader/engine/compile/solution.hpp"

namespace tumble {

void storeSource(const ResultsFolder& folder, const std::string& id, const FileTree& files);

/// Empty if there is none.
FileTree storedSource(const ResultsFolder& folder, const std::string& id);

/// The lines of a source file in UTF-8, however it was saved.
std::vector<std::string> sourceLines(const std::string& bytes);

}  // namespace tumble
