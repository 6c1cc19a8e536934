#include "grader/engine/assignment/assignment_code.hpp"
