// A kit's Markdown files as pages for a browser.
#pragma once

#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// The path of a file of templates/.
std::filesystem::path kitTemplate(const std::string& name);

/// Puts an HTML page beside each Markdown file in the kit's docs/, and this machine's KaTeX beside
/// those, so that they need no network. A link to what the kit lacks becomes plain text in both
/// forms. Throws std::runtime_error if there is no KaTeX.
void addWebPages(FileTree& kit);

}  // namespace tumble
