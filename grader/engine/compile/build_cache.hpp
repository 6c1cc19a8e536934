// Keeps what the compiler made, under the hash of all that went into it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace tumble {

/// The file `name` in the cache. If it is missing, `make` is first given a path to write it to; if
/// that returns false or throws, nothing is kept. Threads and processes that want the same file
/// wait for the first to make it. Returns an empty path if it was not made.
std::filesystem::path cached(const std::string& name,
                             const std::function<bool(const std::filesystem::path&)>& make);

/// The same for a text, which `make` returns.
std::string cachedText(const std::string& name, const std::function<std::string()>& make);

/// At most once a day, removes what has not been used for two weeks.
void pruneCache();

}  // namespace tumble
