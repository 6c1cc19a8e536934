#pragma once

#include <string>
#include <vector>

namespace tumble {

/// The SHA-256 of a list of texts, in hexadecimal. Where one text ends and the next begins counts.
std::string hashOf(const std::vector<std::string>& texts);

}  // namespace tumble
