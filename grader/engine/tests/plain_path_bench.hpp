// The usual way to make such a video, as a yardstick: meshes, one shadow map, 4× multisampling, the
// whole frame drawn every time, and RGBA frames piped to x264's `veryfast`.
#pragma once

#include <string>

#include "base/picture/animation.hpp"

namespace tumble::graphics {

/// At 720p and 30 frames a second. It draws planes, boxes and spheres only, and no text.
void recordPlainly(Animation& animation, const std::string& file);

}  // namespace tumble::graphics
