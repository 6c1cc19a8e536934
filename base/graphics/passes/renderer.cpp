#include "base/graphics/passes/renderer.hpp"

#include "base/graphics/gl/pass.hpp"
#include "base/graphics/passes/annotations.hpp"

namespace tumble::graphics {

const Canvas& Renderer::draw(const Picture& picture, const Presentation& presentation,
                             glm::ivec2 size) {
  if (!canvas_ || canvas_->size() != size) canvas_.emplace(size);
  const View view(presentation.camera, size);
  const DrawList list(picture.figures, view, presentation.wireframe, picture.surfaces);

  if (backdrop_.update(view, list.planes, presentation.tileSize)) solids_.forgetScenery();
  solids_.draw(list, view, backdrop_.canvas(), *canvas_);

  setPass(Depth::Test, Blend::Over);
  drawStrokes(list.outlines, view);
  drawStrokes(list.lines, view);
  addLabels(list.labels, view, overlay_);
  if (presentation.showContacts) drawContacts(picture.contacts, view);

  addCaptions(picture, presentation, view, overlay_);
  overlay_.flush(view);
  return *canvas_;
}

void Renderer::drawContacts(const std::vector<Figure>& contacts, const View& view) {
  const DrawList list(contacts, view, /*wireframe=*/true);
  setPass(Depth::Ignore, Blend::Over);
  drawStrokes(list.lines, view);
  addLabels(list.labels, view, overlay_);
}

void Renderer::drawStrokes(const Pen& pen, const View& view) {
  strokeProgram_.use(view);
  strokes_.upload(pen.strokes());
  strokes_.draw();
}

}  // namespace tumble::graphics
