#include "grader/authoring/kit/kit.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fnmatch.h>

#include <algorithm>
#include <cstdlib>

#include "base/input/toml_table.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/engine/checks/catalogue.hpp"
#include "grader/engine/marks/result.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

fs::path kitTemplate(const std::string& name) {
  return absolute(sourceFolder()) / "grader/authoring/kit/templates" / name;
}

void addMatches(const fs::path& root, const fs::path& pattern, FileTree& files) {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(root / pattern.parent_path(), absent)) {
    const fs::path name = entry.path().filename();
    if (fnmatch(pattern.filename().c_str(), name.c_str(), FNM_PERIOD) == 0 &&
        is_regular_file(entry.symlink_status())) {
      files[pattern.parent_path() / name] = readFile(entry.path());
    }
  }
}

/// The files of Tumble that contents.toml lets into a kit. Links are not followed.
FileTree allowedFiles(const Assignment& assignment) {
  const TomlTable list = TomlTable::readFile(sourceFolder() / "grader/authoring/kit/contents.toml");
  list.allowOnly({"files", "code"});
  FileTree files;
  const auto add = [&](const std::string& pattern) {
    const fs::path root = contains(pattern, "@") ? assignment.root : sourceFolder();
    addMatches(root, withReplaced(pattern, "@", assignment.name), files);
  };
  for (const std::string& pattern : list.texts("files")) add(pattern);
  addMatches(assignment.root, withReplaced(assignment.sceneGuide, "@", assignment.name), files);
  for (const std::string& folder : list.texts("code")) {
    for (const char* name : {"/*.cpp", "/*.hpp", "/CMakeLists.txt"}) add(folder + name);
  }
  return files;
}

/// Whoever tries the assignment out does so in student/, and may forget it.
void addStubs(const Assignment& assignment, FileTree& files) {
  for (const Task& task : assignment.tasks) {
    if (task.isDemonstration()) continue;
    const fs::path path = fs::path("student") / assignment.name / task.file;
    files[path] = readFile(assignment.root / path);
    if (holdsStub(files[path]) || std::ranges::count(assignment.given, task.file) > 0) continue;
    throw InputError("{}: this stub is filled in, so a kit would give {} away",
                     (assignment.root / path).string(), task.id);
  }
}

void requireVisibleChecks(const Assignment& assignment, const Rubric& rubric) {
  for (const RubricItem& item : rubric.items) {
    if (item.hidden || !findCheck(assignment.name, item.check)->isInHiddenFolder) continue;
    throw InputError(
        "rubric.toml: \"{}\" is under [visible], but its source is in grader/{}/hidden, "
        "which no kit has. List it under [hidden].",
        item.check, assignment.name);
  }
}

/// Written from the numbers, so that an instructor's comments stay private.
std::string rubricForStudents(const Rubric& rubric) {
  std::string text = fmt::format(
      "# The points of each check. Grading uses the course's own copy of this file.\n"
      "cap = {}\n\n[limits]\ncheck_cpu_seconds = {}\nmotion_cpu_seconds = {}\n"
      "video_cpu_seconds = {}\nmegabytes = {}\n",
      rubric.cap, rubric.checkCpuSeconds, rubric.motionCpuSeconds, rubric.videoCpuSeconds,
      rubric.megabytes);
  for (const bool hidden : {false, true}) {
    text += hidden ? "\n[hidden]\n" : "\n[visible]\n";
    for (const RubricItem& item : rubric.items) {
      if (item.hidden == hidden) text += fmt::format("\"{}\" = {}\n", item.check, item.points);
    }
  }
  return text;
}

void addOwnFiles(FileTree& kit, const Assignment& assignment, const Rubric& rubric) {
  std::vector<std::string> checks;
  for (const RubricItem& item : rubric.items) {
    if (!item.hidden) checks.push_back(item.check);
  }
  const PageFields fields{{"assignment", assignment.name},
                          {"title", assignment.title},
                          {"sceneGuide", assignment.sceneGuide},
                          {"firstPart", assignment.parts.front().id},
                          {"checks", join(checks, "\n    ")},
                          {"firstCheck", rubric.items.front().check},
                          {"firstFile", assignment.tasks.front().file}};
  for (const std::string path :
       {"README.md", "cmake/kit.cmake", ".vscode/launch.json", ".vscode/settings.json"}) {
    kit[path] = fillTemplate(kitTemplate(fs::path(path).filename()), fields);
  }
}

bool belongsTo(const RubricItem& item, const std::string& id) {
  return (item.check + ".").starts_with(id + ".");
}

double rubricValue(const std::string& tag, const Rubric& rubric) {
  if (tag == "cap") return rubric.cap;
  if (tag == "check_cpu_seconds") return rubric.checkCpuSeconds;
  if (tag == "motion_cpu_seconds") return rubric.motionCpuSeconds;
  double points = 0;
  for (const RubricItem& item : rubric.items) points += belongsTo(item, tag) ? item.points : 0;
  return points;
}

std::string withTaggedNumbers(std::string text, const Rubric& rubric) {
  for (std::size_t open = 0; (open = text.find("<!--")) != std::string::npos;) {
    const std::size_t close = text.find("-->", open);
    const std::size_t number = text.find_last_not_of("0123456789.", open - 1) + 1;
    if (close == std::string::npos) break;
    const std::string tag = text.substr(open + 4, close - open - 4);
    // Any other comment is the author's own, and is dropped.
    const bool isTag = number < open && !contains(tag, " ");
    const std::size_t start = isTag ? number : open;
    text.replace(start, close + 3 - start, isTag ? showPoints(rubricValue(tag, rubric)) : "");
  }
  return text;
}

std::string taskSummary(const Task& task, const Rubric& rubric) {
  std::vector<std::string> checks;
  for (const RubricItem& item : rubric.items) {
    if (!belongsTo(item, task.id)) continue;
    checks.push_back(fmt::format("`{}` {}{}", item.check.substr(task.id.size() + 1),
                                 showPoints(item.points), item.hidden ? " (hidden)" : ""));
  }
  const double points = rubricValue(task.id, rubric);
  return fmt::format("> **{} point{}**{}. Checks: {}.\n", showPoints(points),
                     points == 1 ? "" : "s",
                     task.isDemonstration() ? "" : fmt::format(", in `{}`", task.file),
                     checks.empty() ? "none" : join(checks, ", "));
}

/// Under each heading that ends in a task's id go its file, its points and its checks. A number
/// that is tagged, as in `60<!--base-->`, becomes the rubric's: the tag is a part, a task, a check,
/// "cap" or one of the limits on time. Throws InputError if a task has no heading.
std::string handoutWithPoints(const std::string& markdown, const Assignment& assignment,
                              const Rubric& rubric) {
  std::string text = withTaggedNumbers(markdown, rubric);
  for (const Task& task : assignment.tasks) {
    const std::string titled = fmt::format("### {} {}: `{}`", task.section, task.title, task.id);
    const std::string heading =
        contains(text, titled) ? titled : fmt::format("### {} `{}`", task.section, task.id);
    const std::size_t at = text.find(heading + "\n");
    if (at == std::string::npos) {
      throw InputError("docs/handouts/{}.md: there is no heading '{}'", assignment.name, heading);
    }
    text.replace(at, heading.size() + 1, titled + "\n\n" + taskSummary(task, rubric));
  }
  return text;
}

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

std::string webPage(const std::string& markdown, const fs::path& folder) {
  std::string body = withReplaced(htmlOfMarkdown(markdown), ".md\">", ".html\">");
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

/// Puts an HTML page beside each Markdown file in the kit's docs/, and this machine's KaTeX beside
/// those, so that they need no network. A link to what the kit lacks becomes plain text in both
/// forms. Throws std::runtime_error if there is no KaTeX.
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

}  // namespace

FileTree assembleKit(const Assignment& assignment, const Rubric& rubric) {
  FileTree kit = allowedFiles(assignment);
  addStubs(assignment, kit);
  requireVisibleChecks(assignment, rubric);

  // A grader tells a student of any file that differs from its own, so an equal rubric stays as is.
  std::string& rubricText = kit.at(fmt::format("grader/{}/rubric.toml", assignment.name));
  if (hashOf({rubricText}) != rubric.hash) rubricText = rubricForStudents(rubric);

  std::string& handout = kit.at(fmt::format("docs/handouts/{}.md", assignment.name));
  handout = handoutWithPoints(handout, assignment, rubric);
  addOwnFiles(kit, assignment, rubric);
  addWebPages(kit);
  return kit;
}

}  // namespace tumble
