#include "grader/engine/assignment/rubric.hpp"
