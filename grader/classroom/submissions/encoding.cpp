#include "grader/classroom/submissions/encoding.hpp"

#include <iconv.h>

#include <cstdint>
#include <optional>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::optional<std::string> recoded(std::string text, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return {};
  std::string result(4 * text.size() + 4, '\0');
  char* in = text.data();
  char* out = result.data();
  std::size_t inLeft = text.size();
  std::size_t outLeft = result.size();
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  if (inLeft > 0) return {};
  result.resize(result.size() - outLeft);
  return result;
}

}  // namespace

std::string asUtf8(const std::string& text, const char* codePage) {
  const bool wide = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
  std::string body = text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
  if (!wide && recoded(body, "UTF-8", "UTF-32")) return body;
  const std::optional<std::string> result = recoded(body, wide ? "UTF-16" : codePage, "UTF-8");
  return result ? *result : printable(body);
}

}  // namespace tumble
