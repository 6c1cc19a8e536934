#include "grader/engine/compile/first_error.hpp"
