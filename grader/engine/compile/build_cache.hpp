// Keeps what the compiler made, under the hash of all that went into it.
#pragma once

#include "grader/system/files.hpp"

namespace tumble {

/// The file `name` in the cache. If it is missing, `make` is first given a path to write it to; if
/// that writes none or throws, nothing is kept. Threads and processes that want the same file wait
/// for the first to make it. Returns an empty path if it was not made.
fs::path cached(const std::string& name, const std::function<void(const fs::path&)>& make);

/// The same for a file whose text `make` returns.
fs::path cachedFile(const std::string& name, const std::function<std::string()>& make);

/// At most once a day, removes what has not been used for two weeks.
void pruneCache();

}  // namespace tumble
