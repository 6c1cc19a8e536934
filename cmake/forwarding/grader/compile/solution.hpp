#include "grader/engine/compile/solution.hpp"
