#include "grader/engine/worker/limits.hpp"
