// Cuts a compiler's or linker's output down to the one error that is worth reading.
#pragma once

#include "grader/engine/compile/solution.hpp"
#include "grader/engine/worker/source_lines.hpp"

namespace tumble {

struct FirstError {
  std::string message;              ///< "file:line:column: error: …", that line and a caret
  std::optional<SourceLine> place;  ///< none if no line of the solution is named
  bool namesCure = false;           ///< it says what a misspelt name should be
};

/// An error inside Eigen or the standard library is given at the line of `files` that led to it.
FirstError firstCompileError(const std::string& output, const FileTree& files);

/// For a proportional font, in which the caret would point at something else.
std::string withoutCaret(std::string message);

std::string firstLinkError(const std::string& output);

}  // namespace tumble
