#include "grader/cli/handout.hpp"

#include "grader/classroom/reports/page.hpp"
#include "grader/classroom/reports/student_page.hpp"
#include "grader/system/files.hpp"

namespace tumble {
namespace {

DocsMaker& docsMaker() {
  static DocsMaker maker = nullptr;
  return maker;
}

}  // namespace

bool registerDocsMaker(DocsMaker maker) noexcept {
  docsMaker() = maker;
  return true;
}

FileTree docsFor(const Marker& marker, const Course& course, Progress& progress) try {
  return docsMaker() != nullptr ? docsMaker()(marker.assignment(), marker.rubric(), course)
                                : FileTree();
} catch (const std::runtime_error& error) {
  progress.say(std::string("There is no handout for reports to link to: ") + error.what());
  return {};
}

std::string handoutBeside(const fs::path& report, const Marker& marker, const Course& course) {
  const std::string page = handoutPage(marker.assignment());
  const fs::path folder = fs::absolute(report).parent_path();
  if (const fs::path inKit = marker.assignment().root / page; exists(inKit)) {
    return pageLink(fs::proximate(inKit, folder));
  }
  Progress progress;
  const FileTree docs = docsFor(marker, course, progress);
  const fs::path own = report.stem().string() + "-handout";
  for (const auto& [path, content] : docs) writeFile(folder / own / path, content);
  return docs.empty() ? "" : pageLink(own / page);
}

}  // namespace tumble
