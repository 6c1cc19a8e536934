#include "grader/engine/marks/result.hpp"
