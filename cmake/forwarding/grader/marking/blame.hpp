#include "grader/engine/marks/blame.hpp"
