#include "grader/engine/scenes/scene_client.hpp"

#include <fmt/format.h>

#include "base/physics/sketch.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// Takes out anything that the drawing helpers could not have made.
void vetDrawing(std::vector<Figure>& drawing) {
  drawing.resize(std::min(drawing.size(), maxSketchFigures));
  std::erase_if(drawing, [](const Figure& figure) {
    return figure.kind < Figure::Kind{} || figure.kind > Figure::Kind::Text ||
           figure.kind == Figure::Kind::Plane;
  });
  for (Figure& figure : drawing) {
    if (figure.style != Figure::Style::Wireframe) figure.style = Figure::Style::Plain;
    figure.text = shortened(figure.text, maxSketchText);
  }
}

}  // namespace

Snapshot SceneClient::vetted(Snapshot snapshot) const {
  const std::vector<Actor>& cast = outline_.cast;
  if (!outline_.lateEntries && snapshot.motions.size() != cast.size()) throw Connection::garbled();
  std::size_t next = 0;
  for (const Motion& motion : snapshot.motions) {
    if (motion.index < next || motion.index >= cast.size() || motion.state < 0) {
      throw Connection::garbled();
    }
    next = motion.index + 1;
    if (motion.fault() == nullptr) continue;
    const std::string& name = cast[motion.index].name;
    throw SolutionFault(
        SolutionFault::Kind::NotANumber,
        fmt::format("at {:.4g} s (step {}), {} has {}",
                    static_cast<double>(snapshot.steps) * outline_.staging.dt, snapshot.steps,
                    name.empty() ? "a part of the scene" : "'" + shortened(name, 60) + "'",
                    motion.fault()));
  }
  for (std::string& task : snapshot.skippedTasks) task = shortened(task, 60);
  vetDrawing(snapshot.drawing);
  return snapshot;
}

}  // namespace tumble
