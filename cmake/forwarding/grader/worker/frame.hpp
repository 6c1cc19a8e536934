#include "grader/engine/worker/frame.hpp"
