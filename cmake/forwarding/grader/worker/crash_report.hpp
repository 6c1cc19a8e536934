#include "grader/engine/worker/crash_report.hpp"
