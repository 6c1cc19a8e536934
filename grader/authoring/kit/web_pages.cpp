#include "grader/authoring/kit/web_pages.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "grader/classroom/reports/page.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string withoutDeadLinks(std::string text, const fs::path& folder, const FileTree& kit) {
  for (std::size_t middle = 0; (middle = text.find("](", middle + 1)) != std::string::npos;) {
    const std::size_t open = text.rfind('[', middle);
    const std::size_t close = text.find(')', middle);
    if (open == std::string::npos || close == std::string::npos) continue;
    const std::string address = text.substr(middle + 2, close - middle - 2);
    const std::string file = address.substr(0, address.find('#'));
    if (file.empty() || contains(file, ":")) continue;
    const fs::path target = (folder / file).lexically_normal();
    const std::string inside = target / "";
    const auto isBelow = [&](const auto& entry) { return entry.first.starts_with(inside); };
    if (kit.contains(target) || std::ranges::any_of(kit, isBelow)) continue;
    text.erase(middle, close + 1 - middle).erase(open, 1);
  }
  return text;
}

std::string htmlOfMarkdown(const std::string& markdown) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT, nullptr), std::free);
  return html.get();
}

/// A heading that ends in a task's id gets that id as an anchor, for reports to link to.
std::string withTaskAnchors(std::string html) {
  for (std::size_t end = 0; (end = html.find("</code></h3>", end)) != std::string::npos;) {
    const std::size_t start = html.rfind("<code>", end);
    const std::string anchor = fmt::format(" id=\"{}\"", html.substr(start + 6, end - start - 6));
    html.insert(start + 5, anchor);
    end += anchor.size() + 1;
  }
  return html;
}

std::string webPage(const std::string& markdown, const fs::path& folder) {
  std::string body = withReplaced(withTaskAnchors(htmlOfMarkdown(markdown)), ".md\">", ".html\">");
  body = withReplaced(body, ".md#", ".html#");
  const std::string firstLine = markdown.substr(0, markdown.find('\n'));
  return fillTemplate(kitTemplate("page.html"),
                      PageFields{{"title", trimmed(firstLine.substr(firstLine.find('#') + 1))},
                                 {"docs", fs::path("docs").lexically_relative(folder).string()},
                                 {"body", body}});
}

void addKatex(FileTree& kit) {
  if (!exists(katexFolder() / "katex.min.js")) {
    throw std::runtime_error("the handout needs KaTeX: sudo apt-get install libjs-katex");
  }
  for (const std::string name : {"katex.min.js", "katex.min.css", "contrib/auto-render.js"}) {
    kit["docs/katex/" + name] = readFile(katexFolder() / name);
  }
  for (const auto& font : fs::directory_iterator(katexFolder() / "fonts")) {
    if (font.path().extension() != ".woff2") continue;
    kit["docs/katex/fonts" / font.path().filename()] = readFile(font.path());
  }
  // Slim container images leave out /usr/share/doc.
  const fs::path licence = katexFolder() / "../../doc/libjs-katex/copyright";
  if (exists(licence)) kit["docs/katex/copyright"] = readFile(licence);
}

}  // namespace

fs::path kitTemplate(const std::string& name) {
  return absolute(sourceFolder()) / "grader/authoring/kit/templates" / name;
}

void addWebPages(FileTree& kit) {
  FileTree pages;
  for (auto& [name, text] : kit) {
    if (!name.starts_with("docs/") || !name.ends_with(".md")) continue;
    const fs::path folder = fs::path(name).parent_path();
    text = withoutDeadLinks(text, folder, kit);
    pages[fs::path(name).replace_extension(".html")] = webPage(text, folder);
  }
  kit.merge(pages);
  kit["docs/page.css"] = readFile(kitTemplate("page.css"));
  kit["docs/page.js"] = readFile(kitTemplate("page.js"));
  addKatex(kit);
}

}  // namespace tumble
