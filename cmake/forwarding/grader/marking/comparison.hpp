#include "grader/engine/checks/comparison.hpp"
