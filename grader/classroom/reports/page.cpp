#include "grader/classroom/reports/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {

PageValue pageText(const std::string& text) {
  // XML forbids U+FFFE and U+FFFF.
  std::string clean = withReplaced(printable(text), "\xEF\xBF\xBE", "\xEF\xBF\xBD");
  clean = withReplaced(clean, "\xEF\xBF\xBF", "\xEF\xBF\xBD");
  return clean.empty() ? PageValue(false) : PageValue(clean);
}

PageValue pageSentence(const std::string& text) {
  const PageValue clean = pageText(text);
  if (!clean.is_string()) return false;
  std::string markup = kainjow::mustache::html_escape(clean.string_value());
  for (std::size_t open = 0; (open = markup.find('`', open)) != std::string::npos;) {
    const std::size_t close = markup.find('`', open + 1);
    if (close == std::string::npos) break;
    markup.replace(close, 1, "</code>").replace(open, 1, "<code>");
  }
  return markup;
}

std::string pageLink(const std::string& path) {
  std::string link;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = std::isalnum(byte) != 0 || contains("/-_.", {&letter, 1});
    link += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return link;
}

std::string pageShare(double part, double whole) {
  return fmt::format("{:.1f}%", whole > 0 ? std::clamp(100 * part / whole, 0.0, 100.0) : 0.0);
}

std::string pageCount(double count, const std::string& noun) {
  return fmt::format("{:.10g} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string inWords(const std::string& name) {
  return withReplaced(name, "_", " ");
}

const std::string& templateText(const std::string& name) {
  static std::map<std::string, std::string> texts;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (texts.contains(name)) return texts.at(name);
  return texts[name] = readFile(sourceFolder() / "grader/classroom/reports/templates" / name);
}

std::string fillTemplate(const std::string& name, const PageValue& fields) {
  // Rendering may change a template's state, so each thread parses its own.
  thread_local std::map<std::string, kainjow::mustache::mustache> parsed;
  kainjow::mustache::mustache& page = parsed.try_emplace(name, templateText(name)).first->second;
  std::string text = page.render(fields);
  if (!page.is_valid()) throw std::runtime_error(name + ": " + page.error_message());
  return text;
}

}  // namespace tumble
