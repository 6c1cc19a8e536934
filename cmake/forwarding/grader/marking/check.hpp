#include "grader/engine/checks/check.hpp"
