#include "grader/authoring/starts/assignment_copy.hpp"

#include <fmt/format.h>

#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

void addBelow(const fs::path& root, const fs::path& folder, FileTree& files) {
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(root / folder, absent)) {
    const std::string path = entry.path().lexically_relative(root);
    if (entry.is_regular_file() && !isDebris(path) && !contains(path, "/tests/"))
      files[path] = readFile(entry);
  }
}

/// A name such as "particles" is an ordinary word too, so it changes only where it is a name.
std::string renamed(std::string text, const std::string& path, const std::string& from,
                    const std::string& to) {
  const auto replace = [&](const std::string& form) {
    text = withReplaced(text, withReplaced(form, "@", from), withReplaced(form, "@", to));
  };
  for (const char* top :
       {"base", "grader", "generated", "student", "reference", "videos", "handouts"}) {
    for (const char* end : {"/", ".md", "`", " "}) replace(fmt::format("{}/@{}", top, end));
  }
  for (const char* form : {"assignment = \"@\"", "--assignment @", "](@/"}) replace(form);
  if (path.ends_with("CMakeLists.txt")) {
    for (const char* form : {"(@ ", "(@\n", "@-scene"}) replace(form);
  }
  const std::size_t reader = text.find("registerSceneReader(");
  const std::size_t at = text.find('"' + from + '"', reader);
  return at == std::string::npos ? text : text.replace(at + 1, from.size(), to);
}

}  // namespace

FileTree skeletonNamed(const std::string& name) {
  FileTree skeleton, files;
  addBelow(sourceFolder() / "grader/authoring/skeleton", "", skeleton);
  for (const auto& [path, content] : skeleton) {
    files[withReplaced(path, "skeleton", name)] = withReplaced(content, "skeleton", name);
  }
  return files;
}

FileTree copyNamed(const std::string& name, const Assignment& original) {
  FileTree old, files;
  for (const char* top : {"base", "grader", "student", "reference", "videos", "docs/handouts"}) {
    addBelow(original.root, fs::path(top) / original.name, old);
  }
  for (const std::string& page : {"docs/handouts/" + original.name + ".md", original.sceneGuide}) {
    if (exists(original.root / page)) old[page] = readFile(original.root / page);
  }
  for (const auto& [path, content] : old) {
    files[renamed(path, "", original.name, name)] = renamed(content, path, original.name, name);
  }
  return files;
}

}  // namespace tumble
