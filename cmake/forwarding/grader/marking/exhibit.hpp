#include "grader/engine/checks/trial.hpp"
