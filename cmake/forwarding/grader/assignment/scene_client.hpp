#include "grader/engine/scenes/scene_client.hpp"
