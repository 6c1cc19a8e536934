#include "grader/classroom/submissions/kit_files.hpp"

#include <algorithm>

#include "grader/classroom/submissions/file_names.hpp"
#include "grader/classroom/submissions/kit_manifest.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::vector<KitManifest> takeManifests(FileTree& settings) {
  std::vector<KitManifest> manifests;
  std::erase_if(settings, [&](const auto& file) {
    if (!("/" + file.first).ends_with(std::string("/") + manifestPath)) return false;
    try {
      if (manifests.size() < 10) manifests.push_back(KitManifest::parse(file.second, file.first));
    } catch (const InputError&) {
      // The mark does not depend on it.
    }
    return true;
  });
  return manifests;
}

/// Whether some kit, perhaps an older one, had just this file. A stub is the student's.
bool wasHandedOut(const std::string& path, const std::string& content,
                  const std::vector<KitManifest>& manifests) {
  std::size_t start = 0;
  do {
    const std::string tail = path.substr(start);
    const auto hasIt = [&](const KitManifest& kit) { return kit.handedOut(tail, content); };
    if (tail.starts_with("student/")) return false;
    if (std::ranges::any_of(manifests, hasIt) || hasIt(KitManifest::ofFirstRelease())) return true;
    start = path.find('/', start) + 1;
  } while (start != 0);
  return false;
}

}  // namespace

std::optional<std::size_t> removeKitFiles(Unpacked& unpacked, std::vector<std::string>& notes) {
  const std::vector<KitManifest> manifests = takeManifests(unpacked.settings);
  std::vector<std::string> changed;
  const auto isOurs = [&](const auto& file) {
    const auto& [path, content] = file;
    // By this header findSolution knows a kit, and passes over what was added to its base/.
    const bool mayGo = !path.ends_with("/hooks.hpp");
    if (wasHandedOut(path, content, manifests)) return mayGo;
    const std::optional<fs::path> original = kitOriginal(path);
    const bool isRubric = fs::path(path).filename() == "rubric.toml";
    if (contains("/" + path, "/grader/course/")) return true;
    if (!original && !isRubric) return false;
    // With no manifest, a rubric that was written for a course cannot be told from a changed one.
    const bool same = (original && sameText(content, readFile(*original))) ||
                      (isRubric && manifests.empty() && contains(content, "the course's own copy"));
    if (!same && contains("/" + path, "/videos/") && !isRubric) return false;
    if (!same) changed.push_back(path);
    return mayGo;
  };
  for (FileTree* tree : {&unpacked.sources, &unpacked.settings}) std::erase_if(*tree, isOurs);
  if (!changed.empty()) {
    const std::size_t more = changed.size() - std::min<std::size_t>(changed.size(), 5);
    changed.resize(changed.size() - more);
    notes.push_back(
        fmt::format("The course's own base, rubric and build files were used. These differ from "
                    "them, and were ignored: {}{}.",
                    join(changed, ", "), more > 0 ? fmt::format(" and {} more", more) : ""));
  }
  if (manifests.empty()) return {};
  return std::ranges::max(manifests, {}, &KitManifest::revision).revision;
}

}  // namespace tumble
