// What a check of motion leaves behind for a person to look at.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "grader/engine/checks/plot.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble {

/// Its functions outlive the check, so they hold copies of what they need.
struct Exhibit {
  std::function<std::unique_ptr<Playback>()> scene{};  ///< the last that the check ran, if any
  double time = 0;                                     ///< how far it ran
  std::function<std::vector<Figure>(double time)> ghost{};
  std::vector<Plot> plots{};
};

}  // namespace tumble
