#include "base/graphics/passes/utf8.hpp"

#include <array>
#include <bit>

namespace tumble::graphics {
namespace {

struct Decoded {
  char32_t character = U'\uFFFD';
  std::size_t length = 1;
};

/// The leading ones of the first byte count the bytes; each later one is 10 and six more bits.
Decoded decodeFirst(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return {lead, 1};
  if (length == 1 || length > 4 || length > bytes.size()) return {};
  char32_t character = lead & (0x7FU >> length);
  for (const char byte : bytes.substr(1, length - 1)) {
    if (std::countl_one(static_cast<unsigned char>(byte)) != 1) return {};
    character = character << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = character >= 0xD800 && character <= 0xDFFF;
  if (character < smallest[length] || character > 0x10FFFF || surrogate) return {};
  return {character, length};
}

}  // namespace

std::u32string decodeUtf8(std::string_view bytes) {
  std::u32string text;
  while (!bytes.empty()) {
    const Decoded first = decodeFirst(bytes);
    text += first.character;
    bytes.remove_prefix(first.length);
  }
  return text;
}

}  // namespace tumble::graphics
