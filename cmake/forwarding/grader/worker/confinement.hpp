#include "grader/engine/worker/confinement.hpp"
