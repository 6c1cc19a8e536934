#include "grader/engine/checks/random.hpp"
