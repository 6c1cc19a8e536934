#include "grader/engine/worker/workshop.hpp"
