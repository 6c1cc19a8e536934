#include "grader/engine/worker/local_connection.hpp"
