#include "grader/engine/scenes/scene_playback.hpp"
