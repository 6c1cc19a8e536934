#include "grader/engine/checks/exhibit.hpp"
