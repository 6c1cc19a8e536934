// The handout as students get it: with the rubric's points, and as a web page.
#pragma once

#include "grader/engine/assignment/rubric.hpp"
#include "grader/engine/compile/solution.hpp"

namespace tumble {

/// Under each heading that ends in a task's id go its file, its points and its checks. A number
/// that is tagged, as in `60<!--base-->`, becomes the rubric's: the tag is a part, a task, a check,
/// "cap" or one of the limits on time. Throws InputError if a task has no heading.
std::string handoutWithPoints(const std::string& markdown, const Assignment& assignment,
                              const Rubric& rubric);

/// Puts an HTML page beside each Markdown file in the kit's docs/, and this machine's KaTeX beside
/// those, so that they need no network. A link to what the kit lacks becomes plain text in both
/// forms. Throws std::runtime_error if there is no KaTeX.
void addWebPages(FileTree& kit);

/// The absolute path of that file of templates/.
std::filesystem::path kitTemplate(const std::string& name);

}  // namespace tumble
