#include "grader/engine/marks/marker.hpp"
