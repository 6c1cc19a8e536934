#include "grader/engine/marks/result_json.hpp"
