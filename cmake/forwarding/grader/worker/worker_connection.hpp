#include "grader/engine/worker/worker_connection.hpp"
