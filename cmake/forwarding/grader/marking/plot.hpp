#include "grader/engine/checks/plot.hpp"
