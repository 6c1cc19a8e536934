// Where the parts of Tumble are on this machine: beside an installed program, wherever that has
// been put, or else where this one was built.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tumble {

std::string tumbleVersion();

/// The folder that holds base/, grader/, videos/ and, for instructors, reference/.
std::filesystem::path sourceFolder();

/// That one, and then those of $TUMBLE_PATH, which hold an instructor's own assignments. The
/// present folder is never searched: it may be a student's, and checks run unconfined.
std::vector<std::filesystem::path> sourceFolders();

/// The conda environment that this program was built in. Empty if it uses the system's packages.
std::filesystem::path environmentFolder();

/// Puts that environment's programs first on PATH, so that it need not be active, as in an editor.
void useOwnEnvironment();

/// Apple's headers and libraries, which this program was built with. Empty on Linux.
std::filesystem::path sdkFolder();

/// $LD_LIBRARY_PATH. A compiler from a cluster's `module load` cannot run without it.
std::string libraryPath();

/// $TUMBLE_CXX, or else clang++, which is the faster, or else g++. Throws std::runtime_error if
/// there is none.
std::filesystem::path findCompiler();

/// The folder that holds the worker program and the libraries that solutions link with.
std::filesystem::path libraryFolder();

std::filesystem::path eigenFolder();

/// The folder that holds katex.min.js: $TUMBLE_KATEX, or else Debian's.
std::filesystem::path katexFolder();

/// $TUMBLE_CACHE, or else tumble/ in the user's cache folder.
std::filesystem::path cacheFolder();

}  // namespace tumble
