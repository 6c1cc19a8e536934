#include "base/graphics/passes/overlay.hpp"

#include <algorithm>
#include <cmath>

namespace tumble::graphics {
namespace {

/// The length of the first line: whole words if any fit, and never less than one letter.
std::size_t fittingLength(std::u32string_view text, Font& font, int size, float width) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == U'\n') return i;
    width -= font.glyph(text[i], size).advance;
    if (width < 0 && i > 0) return std::min(text.rfind(U' ', i), i);
  }
  return text.size();
}

std::vector<std::u32string> wrap(std::string_view bytes, Font& font, int size, float width,
                                 std::size_t mostLines) {
  // No more than a screen can hold, with spaces for control characters other than the line break.
  std::u32string text = decodeUtf8(bytes.substr(0, 8192));
  std::ranges::replace_if(
      text, [](char32_t c) { return c < U' ' && c != U'\n'; }, U' ');
  std::vector<std::u32string> lines;
  while (!text.empty() && lines.size() < mostLines) {
    lines.push_back(text.substr(0, fittingLength(text, font, size, width)));
    text.erase(0, lines.back().size());
    if (text.starts_with(U' ') || text.starts_with(U'\n')) text.erase(0, 1);
  }
  if (!text.empty() && !lines.empty()) lines.back() += U'…';
  return lines;
}

}  // namespace

glm::vec2 Overlay::addNote(std::string_view text, glm::vec2 place, glm::vec2 anchor,
                           const NoteStyle& style) {
  if (text.empty()) return glm::vec2(0);
  const int size = static_cast<int>(std::lround(style.letterSize));
  const glm::vec2 padding = glm::round(style.letterSize * glm::vec2(0.7F, 0.3F));
  std::vector<Patch> letters;
  glm::vec2 extent(0);
  for (const auto& line : wrap(text, font_, size, style.widest - 2 * padding.x, style.mostLines)) {
    glm::vec2 pen(0, extent.y + style.letterSize);
    for (const char32_t character : line) {
      const Glyph& glyph = font_.glyph(character, size);
      const glm::vec4 rectangle(glm::round(pen) + glm::vec2(glyph.offset), glyph.size);
      letters.push_back({rectangle, {style.colour, 1}, {glyph.atlasCorner, 0, 0}});
      pen.x += glyph.advance;
    }
    extent = {std::max(extent.x, pen.x), extent.y + std::round(1.35F * style.letterSize)};
  }

  extent = glm::ceil(extent + 2.0F * padding);
  const glm::vec2 corner = glm::round(place - anchor * extent);
  patches_.push_back({{corner, extent}, style.panelColour, {0, 0, 0.45F * style.letterSize, 0}});
  for (const Patch& letter : letters) {
    patches_.emplace_back(letter).rectangle += glm::vec4(corner + padding, 0, 0);
  }
  return extent;
}

void Overlay::flush(const View& view) {
  setPass(Depth::Ignore, Blend::Over);
  font_.bindAtlas();
  program_.draw(view, patches_);
  patches_.clear();
  font_.makeRoom();
}

}  // namespace tumble::graphics
