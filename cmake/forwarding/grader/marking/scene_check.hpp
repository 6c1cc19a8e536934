#include "grader/engine/checks/scene_check.hpp"
