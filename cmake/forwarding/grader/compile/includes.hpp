#include "grader/engine/compile/includes.hpp"
