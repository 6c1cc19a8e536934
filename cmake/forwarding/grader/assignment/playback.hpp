#include "grader/engine/scenes/playback.hpp"
