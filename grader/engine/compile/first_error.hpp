// Cuts a compiler's or linker's output down to the one error that is worth reading.
#pragma once

#include <string>

#include "grader/engine/compile/solution.hpp"
#include "grader/engine/worker/source_lines.hpp"

namespace tumble {

/// "file:line: error: …" and that line of source. An error inside Eigen or the standard library is
/// given at the line of `files` that led to it.
std::string firstCompileError(const std::string& output, const FileTree& files);

/// The line of `files` that it gives, if any.
std::optional<SourceLine> placeOfError(const std::string& output, const FileTree& files);

std::string firstLinkError(const std::string& output);

}  // namespace tumble
