#include "base/graphics/passes/annotations.hpp"

#include <fmt/core.h>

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

void addLabels(const std::vector<Label>& labels, const View& view, Overlay& overlay) {
  const glm::vec2 screen(view.screenSize);
  for (const Label& label : labels) {
    const glm::vec4 clip = view.clipFromWorld * glm::vec4(label.point, 1);
    if (clip.w < view.nearDistance || std::abs(clip.x) > clip.w || std::abs(clip.y) > clip.w)
      continue;
    const glm::vec2 place = (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * screen / 2.0F;
    const bool isPale = glm::dot(label.colour, {0.3F, 0.6F, 0.1F}) > 0.5F;
    const glm::vec4 panel = isPale ? slate : glm::vec4(white, 0.75F);
    overlay.addNote(label.text, place, {0.5F, 0.5F},
                    {15 * view.penScale, label.colour, panel, screen.x / 2, 4});
  }
}

void addCaptions(const Picture& picture, const Presentation& presentation, const View& view,
                 Overlay& overlay) {
  const glm::vec2 screen(view.screenSize);
  const float unit = view.penScale;
  const float margin = 18 * unit;
  const float width = screen.x - 2 * margin;

  const glm::vec2 clock =
      overlay.addNote(clockText(picture.time, presentation.speed), {screen.x - margin, margin},
                      {1, 0}, {19 * unit, white, slate, width, 1});
  overlay.addNote(picture.caption, {margin, margin}, {0, 0},
                  {19 * unit, white, slate, width - clock.x - margin, 3});
  overlay.addNote(presentation.status, {screen.x - margin, 1.5F * margin + clock.y}, {1, 0},
                  {19 * unit, glm::vec3(slate), amber, width, 1});
  const glm::vec2 help = overlay.addNote(presentation.help, {screen.x / 2, screen.y - margin},
                                         {0.5F, 1}, {14 * unit, white, slate, width, 2});
  if (picture.failure.empty()) return;
  overlay.addNote("The simulation stopped\n" + picture.failure,
                  {screen.x / 2, screen.y - 2 * margin - help.y}, {0.5F, 1},
                  {25 * unit, white, crimson, 0.9F * width, 8});
}

}  // namespace tumble::graphics
