#include "base/graphics/passes/font.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <stdexcept>
#include <utility>

namespace tumble::graphics {

std::string findFontFile() {
  // Debian's place is tried first, as fontconfig is slow where it cannot keep its cache.
  const char* const usual = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
  if (std::error_code ignored; std::filesystem::exists(usual, ignored)) return usual;

  using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("DejaVu Sans,sans-serif")),
                       FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) return {};
  return reinterpret_cast<const char*>(file);
}

std::u32string decodeUtf8(std::string_view bytes) {
  std::u32string text;
  while (!bytes.empty()) {
    FcChar32 character = 0;
    const int length = FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(bytes.data()), &character,
                                    static_cast<int>(bytes.size()));
    // Only the shortest way to write a character is valid.
    std::array<FcChar8, FC_UTF8_MAX_LEN> shortest{};
    const bool valid = length == FcUcs4ToUtf8(character, shortest.data());
    text += valid ? character : U'\uFFFD';
    bytes.remove_prefix(valid ? static_cast<std::size_t>(length) : 1);
  }
  return text;
}

Font::Font() {
  static const std::string file = findFontFile();
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) == 0) library_.reset(library);
  if (!library_ || FT_New_Face(library, file.c_str(), 0, &face_) != 0) {
    throw std::runtime_error("cannot find a font: install DejaVu Sans (fonts-dejavu-core)");
  }
}

const Glyph& Font::glyph(char32_t character, int size) {
  const auto [entry, isNew] = glyphs_.try_emplace({character, size});
  Glyph& found = entry->second;
  if (!isNew) return found;
  FT_Set_Pixel_Sizes(face_, 0, static_cast<FT_UInt>(size));
  constexpr FT_Int32 flags = FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT;
  if (FT_Load_Char(face_, character, flags) != 0) return found;
  const FT_GlyphSlotRec& slot = *face_->glyph;
  const glm::ivec2 extent(slot.bitmap.width, slot.bitmap.rows);
  if (nextCorner_.x + extent.x > atlasSize) {
    nextCorner_ = {0, nextCorner_.y + std::exchange(rowHeight_, 0)};
  }
  if (nextCorner_.y + extent.y > atlasSize) return found;

  atlas_.bind();
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, nextCorner_.x, nextCorner_.y, extent.x, extent.y, GL_RED,
                  GL_UNSIGNED_BYTE, slot.bitmap.buffer);
  const glm::ivec2 offset(slot.bitmap_left, -slot.bitmap_top);
  found = {nextCorner_, extent, offset, static_cast<float>(slot.advance.x) / 64};
  nextCorner_.x += extent.x;
  rowHeight_ = std::max(rowHeight_, extent.y);
  return found;
}

void Font::makeRoom() {
  if (nextCorner_.y < atlasSize * 3 / 4) return;
  glyphs_.clear();
  nextCorner_ = {0, 0};
  rowHeight_ = 0;
}

}  // namespace tumble::graphics
