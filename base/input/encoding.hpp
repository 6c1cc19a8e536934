// Turns bytes into text, however an editor or a spreadsheet saved them.
#pragma once

#include <string>
#include <string_view>

namespace tumble {

/// The text in UTF-8, with no byte order mark. UTF-16 is known by its mark. Anything else that is
/// not UTF-8 is taken to be in `codePage`, a name that iconv knows; with none, it stays as it is.
std::string inUtf8(std::string bytes, const char* codePage = nullptr);

/// Each byte that is no part of a UTF-8 character, or is part of an unwanted one, becomes U+FFFD.
std::string validUtf8(std::string_view bytes, bool (*isUnwanted)(char32_t) = nullptr);

}  // namespace tumble
