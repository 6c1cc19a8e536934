#include "grader/engine/compile/build_cache.hpp"
