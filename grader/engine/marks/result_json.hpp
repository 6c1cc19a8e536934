// A Result as result.json. docs/results.md describes the format.
#pragma once

#include <string>

#include "grader/engine/marks/result.hpp"

namespace tumble {

/// Always valid JSON in UTF-8, whatever the texts hold.
std::string toJson(Result result);

/// The reverse. `name` stands for the file in messages. Throws InputError.
Result resultFromJson(const std::string& text, const std::string& name);

}  // namespace tumble
