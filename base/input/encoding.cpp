#include "base/input/encoding.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <locale>

namespace tumble {
namespace {

constexpr std::string_view replacement = "\uFFFD";

/// Each unit of `unitBytes` that means nothing in that encoding becomes U+FFFD.
std::string recoded(std::string bytes, const char* encoding, std::size_t unitBytes) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return validUtf8(bytes);
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t inLeft = bytes.size();
  std::size_t outLeft = text.size();
  while (iconv(converter, &in, &inLeft, &out, &outLeft) == SIZE_MAX && errno == EILSEQ) {
    out += replacement.copy(out, outLeft);
    outLeft -= replacement.size();
    in += unitBytes;
    inLeft -= unitBytes;
  }
  iconv_close(converter);
  return {text.data(), out};
}

}  // namespace

std::string inUtf8(std::string bytes, const char* codePage) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return recoded(bytes, "UTF-16", 2);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (codePage == nullptr || validUtf8(bytes) == bytes) return bytes;
  // What does not fit the code page either is more likely damaged UTF-8.
  const std::string text = recoded(bytes, codePage, 1);
  return text.find(replacement) == std::string::npos ? text : validUtf8(bytes);
}

std::string validUtf8(std::string_view bytes, bool (*isUnwanted)(char32_t)) {
  const auto& decoder =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::string text;
  while (!bytes.empty()) {
    const auto* start = reinterpret_cast<const char8_t*>(bytes.data());
    const char8_t* next = start;
    std::mbstate_t state{};
    char32_t code = 0;
    char32_t* filled = nullptr;
    decoder.in(state, start, start + bytes.size(), next, &code, &code + 1, filled);
    // Some versions of the library let the halves of a UTF-16 pair through.
    const bool isSurrogate = code >= 0xD800 && code < 0xE000;
    const bool keep = next != start && !isSurrogate && (isUnwanted == nullptr || !isUnwanted(code));
    const std::size_t length = keep ? static_cast<std::size_t>(next - start) : 1;
    text += keep ? bytes.substr(0, length) : replacement;
    bytes.remove_prefix(length);
  }
  return text;
}

}  // namespace tumble
