#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tumble {

/// The SHA-256 of a list of texts, in hexadecimal. Where one text ends and the next begins counts.
std::string hashOf(const std::vector<std::string>& texts);

/// It reads in pieces, as a file may be large. One that is absent is known by its name.
std::string hashOfFile(const std::filesystem::path& file);

}  // namespace tumble
