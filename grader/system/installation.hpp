// Where the parts of Tumble are on this machine: beside an installed program, wherever that has
// been put, or else where this one was built.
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

/// The folder that holds katex.min.js: $TUMBLE_KATEX, or else Debian's.
std::filesystem::path katexFolder();

/// $TUMBLE_CACHE, or else tumble/ in the user's cache folder.
std::filesystem::path cacheFolder();

}  // namespace tumble
