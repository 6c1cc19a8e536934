#include "base/graphics/passes/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tumble::graphics {
namespace {

const glm::vec3 white(1);
const glm::vec4 slate(0.10F, 0.13F, 0.19F, 0.78F);
const glm::vec4 amber(0.98F, 0.76F, 0.25F, 1);
const glm::vec4 crimson(0.72F, 0.10F, 0.13F, 0.96F);

}  // namespace

std::string clockText(double time, double speed) {
  if (speed == 1) return fmt::format("{:.2f} s", time);
  return fmt::format("{:.2f} s · {} ×{:.3g}", time, speed < 1 ? "slow motion" : "fast forward",
                     speed);
}

const Canvas& Renderer::draw(const Picture& picture, const Presentation& presentation,
                             glm::ivec2 size) {
  if (!canvas_ || canvas_->size() != size) {
    backdrop_.emplace(size);
    canvas_.emplace(size);
  }
  const View view(presentation.camera, size);
  const DrawList list(picture.figures, view, presentation.wireframe, picture.surfaces);
  const bool backdropIsNew = updateBackdrop(view, list.planes, presentation.tileSize);
  solids_.arrange(picture.models, view, presentation.wireframe, presentation.tileSize);
  solids_.draw(list, view, *backdrop_, backdropIsNew, *canvas_);
  drawMarks(list, view, Depth::Test);
  if (presentation.showContacts) {
    drawMarks(DrawList(picture.contacts, view, /*wireframe=*/true), view, Depth::Ignore);
  }
  addCaptions(picture, presentation, view);
  overlay_.flush(view);
  return *canvas_;
}

/// The sky and the planes fill the frame yet seldom change, so they are drawn once and copied.
/// Returns whether they had to be drawn again.
bool Renderer::updateBackdrop(const View& view, const std::vector<VisiblePlane>& planes,
                              float tileSize) {
  const std::tuple subject(view, planes, tileSize);
  if (std::exchange(inBackdrop_, subject) == subject) return false;
  skyAndPlanes_.use(view);
  skyAndPlanes_.set("worldFromView", view.worldFromView);
  skyAndPlanes_.set("tileSize", tileSize);
  skyAndPlanes_.set("planeCount", static_cast<int>(planes.size()));
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const std::string name = fmt::format("planes[{}].", i);
    skyAndPlanes_.set(name + "point", planes[i].point);
    skyAndPlanes_.set(name + "normal", planes[i].normal);
    skyAndPlanes_.set(name + "tangent", planes[i].tangent);
    skyAndPlanes_.set(name + "colour", planes[i].colour);
    skyAndPlanes_.set(name + "style", static_cast<int>(planes[i].style));
  }
  backdrop_->select();
  setPass(Depth::Overwrite, Blend::Replace);
  drawCopies(std::vector<glm::vec4>(1));  // one square, over the whole screen
  return true;
}

/// The strokes, and the text figures, each centred on its point.
void Renderer::drawMarks(const DrawList& list, const View& view, Depth depth) {
  setPass(depth, Blend::Over);
  stroke_.draw(view, list.outlines.strokes);
  stroke_.draw(view, list.lines.strokes);
  const glm::vec2 screen(view.screenSize);
  for (const Label& label : list.labels) {
    const glm::vec4 clip = view.clipFromWorld * glm::vec4(label.point, 1);
    if (clip.w < std::max({view.nearDistance, std::abs(clip.x), std::abs(clip.y)})) continue;
    const glm::vec2 place = (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * screen / 2.0F;
    const bool isPale = glm::dot(label.colour, {0.3F, 0.6F, 0.1F}) > 0.5F;
    const glm::vec4 panel = isPale ? slate : glm::vec4(white, 0.75F);
    overlay_.addNote(label.text, place, {0.5F, 0.5F},
                     {15 * view.penScale, label.colour, panel, screen.x / 2, 4});
  }
}

void Renderer::addCaptions(const Picture& picture, const Presentation& presentation,
                           const View& view) {
  const glm::vec2 screen(view.screenSize);
  const float unit = view.penScale;
  const float margin = 18 * unit;
  const float width = screen.x - 2 * margin;

  const glm::vec2 clock =
      overlay_.addNote(clockText(picture.time, presentation.speed), {screen.x - margin, margin},
                       {1, 0}, {19 * unit, white, slate, width, 1});
  overlay_.addNote(picture.caption, {margin, margin}, {0, 0},
                   {19 * unit, white, slate, width - clock.x - margin, 3});
  overlay_.addNote(presentation.status, {screen.x - margin, 1.5F * margin + clock.y}, {1, 0},
                   {19 * unit, glm::vec3(slate), amber, width, 1});
  if (picture.failure.empty()) return;
  overlay_.addNote("The simulation stopped\n" + picture.failure,
                   {screen.x / 2, screen.y - 2 * margin}, {0.5F, 1},
                   {25 * unit, white, crimson, 0.9F * width, 8});
}

}  // namespace tumble::graphics
