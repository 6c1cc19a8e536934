#include "grader/engine/marks/attempt.hpp"
