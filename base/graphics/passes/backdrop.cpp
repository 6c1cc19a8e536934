#include "base/graphics/passes/backdrop.hpp"

#include <fmt/core.h>

#include "base/graphics/gl/pass.hpp"

namespace tumble::graphics {

Backdrop::Backdrop() : program_({"backdrop"}, fmt::format("MOST_PLANES {}", DrawList::mostPlanes)) {
  wholeScreen_.upload({glm::vec4(0)});
}

bool Backdrop::update(const View& view, const std::vector<VisiblePlane>& planes, float tileSize) {
  const Subject subject{view, planes, tileSize};
  if (drawn_ == subject) return false;
  if (!canvas_ || canvas_->size() != view.screenSize) canvas_.emplace(view.screenSize);
  canvas_->select();
  draw(subject);
  drawn_ = subject;
  return true;
}

void Backdrop::draw(const Subject& subject) const {
  program_.use(subject.view);
  program_.set("worldFromView", subject.view.worldFromView);
  program_.set("tileSize", subject.tileSize);
  program_.set("planeCount", static_cast<int>(subject.planes.size()));
  for (std::size_t i = 0; i < subject.planes.size(); ++i) {
    const VisiblePlane& plane = subject.planes[i];
    const std::string name = fmt::format("planes[{}].", i);
    program_.set(name + "point", plane.point);
    program_.set(name + "normal", plane.normal);
    program_.set(name + "tangent", plane.tangent);
    program_.set(name + "colour", plane.colour);
    program_.set(name + "style", static_cast<int>(plane.style));
  }
  setPass(Depth::Overwrite, Blend::Replace);
  wholeScreen_.draw();
}

}  // namespace tumble::graphics
