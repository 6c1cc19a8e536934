#include "grader/engine/worker/source_lines.hpp"
