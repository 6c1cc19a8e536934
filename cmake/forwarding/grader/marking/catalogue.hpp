#include "grader/engine/checks/catalogue.hpp"
