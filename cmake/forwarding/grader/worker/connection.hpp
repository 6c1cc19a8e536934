#include "grader/engine/worker/connection.hpp"
