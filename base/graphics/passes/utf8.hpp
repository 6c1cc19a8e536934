// Reads UTF-8 text that may be damaged.
#pragma once

#include <string>
#include <string_view>

namespace tumble::graphics {

/// Each byte that begins no valid sequence becomes U+FFFD, the replacement character.
std::u32string decodeUtf8(std::string_view bytes);

}  // namespace tumble::graphics
