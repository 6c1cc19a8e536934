#pragma once

#include <cstddef>
#include <functional>

#include "grader/system/host.hpp"

namespace tumble {

/// Calls `work(i)` for each i below `count`, starting them in order on up to `jobs` threads. The
/// first exception stops the starting of more, and is thrown again here.
void inParallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace tumble
