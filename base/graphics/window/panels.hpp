// The widgets around the picture: the time bar below it, the side panel, and the notices.
#pragma once

#include "base/graphics/window/timeline.hpp"

namespace tumble::graphics {

/// In the window's own units.
constexpr float sidePanelWidth = 320;
constexpr float timeBarHeight = 42;

/// What the user has asked for in this frame. A button does what its key does.
struct Wishes {
  std::vector<unsigned> keys;
  std::optional<double> time;
};

/// The choices that last from frame to frame, and from one version of the code to the next.
struct Choices {
  std::set<std::string> overlays;
  bool wireframe = false;
  bool ghost = true;
  bool pauseAtJump = true;
  float pace = 1;                       ///< multiplies the scene's speed
  std::optional<std::size_t> selected;  ///< an actor's id
};

void showTimeBar(const Timeline& timeline, bool running, Wishes& wishes);
void showSidePanel(const Timeline& timeline, bool hasGhost, Choices& choices, Wishes& wishes);

/// A message over the foot of the picture, or its top.
void showNotice(const std::string& text, bool isError, bool atTop = false);

}  // namespace tumble::graphics
