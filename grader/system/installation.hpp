// Where the parts of Tumble are on this machine.
#pragma once

#include <filesystem>
#include <string>

namespace tumble {

std::string tumbleVersion();

/// The folder that holds base/, grader/, videos/ and, for instructors, reference/.
std::filesystem::path sourceFolder();

/// The folder that holds the worker program and the libraries that solutions link with.
std::filesystem::path libraryFolder();

std::filesystem::path eigenFolder();

/// $TUMBLE_CACHE, or else tumble/ in the user's cache folder.
std::filesystem::path cacheFolder();

}  // namespace tumble
