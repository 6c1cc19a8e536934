// Finds what a mistyped name was meant to be.
#pragma once

#include <string>
#include <vector>

namespace tumble {

/// The candidate that the fewest single-letter edits turn `word` into; empty if there is none.
std::string nearestWord(const std::string& word, const std::vector<std::string>& candidates);

}  // namespace tumble
