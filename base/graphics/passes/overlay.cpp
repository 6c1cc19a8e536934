#include "base/graphics/passes/overlay.hpp"

#include <algorithm>
#include <cmath>

#include "base/graphics/gl/pass.hpp"
#include "base/graphics/passes/utf8.hpp"

namespace tumble::graphics {
namespace {

/// No more than a screen can hold, with spaces for control characters other than the line break.
std::u32string printable(std::string_view bytes) {
  std::u32string text = decodeUtf8(bytes.substr(0, 8192));
  std::replace_if(
      text.begin(), text.end(), [](char32_t c) { return c < U' ' && c != U'\n'; }, U' ');
  return text;
}

}  // namespace

glm::vec2 Overlay::addNote(std::string_view text, glm::vec2 place, glm::vec2 anchor,
                           const NoteStyle& style) {
  const int size = static_cast<int>(std::lround(style.letterSize));
  const glm::vec2 padding = glm::round(style.letterSize * glm::vec2(0.7F, 0.3F));
  const float lineHeight = std::round(1.35F * style.letterSize);
  const auto lines = wrap(printable(text), size, style.widest - 2 * padding.x, style.mostLines);
  if (lines.empty()) return glm::vec2(0);

  glm::vec2 extent(0, lineHeight * static_cast<float>(lines.size()));
  for (const auto& line : lines) extent.x = std::max(extent.x, widthOf(line, size));
  extent = glm::ceil(extent + 2.0F * padding);
  const glm::vec2 corner = glm::round(place - anchor * extent);
  patches_.push_back({{corner, extent}, style.panelColour, {0, 0, 0.45F * style.letterSize, 0}});

  glm::vec2 pen = corner + padding + glm::vec2(0, style.letterSize);
  for (const auto& line : lines) {
    addLine(line, pen, size, style.colour);
    pen.y += lineHeight;
  }
  return extent;
}

void Overlay::flush(const View& view) {
  setPass(Depth::Ignore, Blend::Over);
  program_.use(view);
  font_.atlas().bind();
  instances_.upload(patches_);
  instances_.draw();
  patches_.clear();
  font_.makeRoom();
}

float Overlay::widthOf(std::u32string_view line, int size) {
  float width = 0;
  for (const char32_t character : line) width += font_.glyph(character, size).advance;
  return width;
}

/// The length of the first line: whole words if any fit, and never less than one letter.
std::size_t Overlay::fittingLength(std::u32string_view text, int size, float width) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == U'\n') return i;
    width -= font_.glyph(text[i], size).advance;
    if (width >= 0 || i == 0) continue;
    const std::size_t space = text.rfind(U' ', i);
    return space == std::u32string_view::npos ? i : space;
  }
  return text.size();
}

std::vector<std::u32string> Overlay::wrap(std::u32string_view text, int size, float width,
                                          std::size_t mostLines) {
  std::vector<std::u32string> lines;
  while (!text.empty() && lines.size() < mostLines) {
    lines.emplace_back(text.substr(0, fittingLength(text, size, width)));
    text.remove_prefix(lines.back().size());
    if (text.starts_with(U' ') || text.starts_with(U'\n')) text.remove_prefix(1);
  }
  if (!text.empty() && !lines.empty()) lines.back() += U'…';
  return lines;
}

void Overlay::addLine(std::u32string_view line, glm::vec2 pen, int size, glm::vec3 colour) {
  for (const char32_t character : line) {
    const Glyph& glyph = font_.glyph(character, size);
    const glm::vec2 corner = glm::round(pen) + glm::vec2(glyph.offset);
    patches_.push_back({{corner, glyph.size}, {colour, 1}, {glyph.atlasCorner, 0, 0}});
    pen.x += glyph.advance;
  }
}

}  // namespace tumble::graphics
