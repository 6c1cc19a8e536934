// The words on a frame, and where each goes.
#pragma once

#include <string>
#include <vector>

#include "base/graphics/passes/draw_list.hpp"
#include "base/graphics/passes/overlay.hpp"
#include "base/graphics/passes/presentation.hpp"

namespace tumble::graphics {

/// For example "1.50 s · slow motion ×0.25".
std::string clockText(double time, double speed);

/// Adds the text figures, each centred on its point.
void addLabels(const std::vector<Label>& labels, const View& view, Overlay& overlay);

/// Adds the caption, the clock, the status, the help line and the failure banner.
void addCaptions(const Picture& picture, const Presentation& presentation, const View& view,
                 Overlay& overlay);

}  // namespace tumble::graphics
