#include "grader/engine/compile/builder.hpp"
