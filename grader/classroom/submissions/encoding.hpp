// Text that was not saved as UTF-8.
#pragma once

#include <string>

namespace tumble {

/// The text as UTF-8 with no byte order mark. UTF-16 is known by its mark; anything else that is
/// not valid UTF-8 is taken to be in `codePage`, a name that iconv knows.
std::string asUtf8(const std::string& text, const char* codePage);

}  // namespace tumble
