// A Result as result.json. docs/results.md describes the format.
#pragma once

#include <string>

#include "grader/marking/result.hpp"

namespace tumble {

/// Always valid JSON in UTF-8, whatever the texts hold.
std::string toJson(const Result& result);

}  // namespace tumble
