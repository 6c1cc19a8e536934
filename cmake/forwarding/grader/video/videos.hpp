#include "grader/engine/videos/videos.hpp"
