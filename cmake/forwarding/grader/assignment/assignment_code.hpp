#include "grader/engine/assignment/assignment.hpp"
