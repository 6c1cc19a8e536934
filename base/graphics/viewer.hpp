// Shows an animation in a window.
#pragma once

#include <string>

#include "base/picture/animation.hpp"

namespace tumble {

/// Runs until the window is closed. Throws std::runtime_error if no window can be opened.
void runViewer(Animation& animation, const std::string& title, bool startPaused);

}  // namespace tumble
