// DejaVu Sans, drawn by FreeType into one texture, the atlas, as each letter is first needed.
#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <map>
#include <memory>
#include <string>

#include "base/graphics/gl/canvas.hpp"

namespace tumble::graphics {

/// DejaVu Sans or, failing that, the most like it. Empty if there are no fonts.
std::string findFontFile();

/// Each byte that begins no valid sequence becomes U+FFFD, the replacement character.
std::u32string decodeUtf8(std::string_view bytes);

/// All in pixels, with y down.
struct Glyph {
  glm::ivec2 atlasCorner{0};
  glm::ivec2 size{0};
  glm::ivec2 offset{0};  ///< from the pen, on the baseline, to the top left corner
  float advance = 0;
};

class Font {
 public:
  /// Throws std::runtime_error if this machine has no font.
  Font();

  /// If the atlas is full, a new glyph is blank until `makeRoom` is called.
  const Glyph& glyph(char32_t character, int size);

  /// Empties the atlas if it is filling up, which spoils all the glyphs handed out so far.
  void makeRoom();

  void bindAtlas() const { atlas_.bind(); }

 private:
  static constexpr int atlasSize = 1024;

  std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> library_{nullptr, FT_Done_FreeType};
  FT_Face face_ = nullptr;  ///< owned by the library
  Texture atlas_{glm::ivec2(atlasSize), GL_R8, GL_RED};
  std::map<std::pair<char32_t, int>, Glyph> glyphs_;
  glm::ivec2 nextCorner_{0};  ///< the atlas is filled in rows
  int rowHeight_ = 0;
};

}  // namespace tumble::graphics
