#include "grader/classroom/platforms/bundle.hpp"

#include <algorithm>

#include "base/input/input_error.hpp"
#include "base/input/nearest_word.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/engine/assignment/tailoring.hpp"
#include "grader/engine/compile/solution.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string bundleFile(const std::string& name) {
  return readFile(sourceFolder() / "grader/classroom/platforms/bundles" / name);
}

void addFolder(const fs::path& folder, const std::string& prefix, FileTree& files) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string path = entry.path().lexically_relative(folder);
    if (entry.is_regular_file() && !isDebris(path)) files[prefix + path] = readFile(entry);
  }
}

/// What is built once, into the platform's image.
FileTree engineFiles(const Assignment& assignment) {
  FileTree files{{"setup.sh", bundleFile("setup.sh")},
                 {"assignment", assignment.name + "\n"},
                 {"tumble/CMakeLists.txt", readFile(sourceFolder() / "CMakeLists.txt")}};
  for (const std::string folder : {"base", "cmake", "grader"}) {
    addFolder(sourceFolder() / folder, "tumble/" + folder + "/", files);
  }
  // The other assignments would only make the image slower to build.
  for (const std::string& other : Assignment::names()) {
    for (const char* folder : {"base", "grader"}) {
      const std::string prefix = fmt::format("tumble/{}/{}/", folder, other);
      std::erase_if(files, [&](const auto& file) { return file.first.starts_with(prefix); });
    }
  }
  for (const char* folder : {"base", "grader", "reference", "student", "videos"}) {
    const std::string own = fmt::format("{}/{}", folder, assignment.name);
    if (exists(assignment.root / own))
      addFolder(assignment.root / own, "tumble/" + own + "/", files);
  }
  for (const std::string folder : {"checks", "hidden"}) {
    if (assignment.courseFolder.empty() || !exists(assignment.courseFolder / folder)) continue;
    addFolder(assignment.courseFolder / folder,
              fmt::format("tumble/{}/{}/{}/", builtInCourse, assignment.name, folder), files);
  }
  // These hold solutions too, and no job needs them.
  std::erase_if(files, [&](const auto& file) {
    return contains(file.first, "/tests/") || contains(file.first, "/skeleton/") ||
           file.first.starts_with("tumble/grader/" + assignment.name + "/calibration/");
  });
  // A task may take its section from the handout.
  const std::string handout = "docs/handouts/" + assignment.name + ".md";
  if (exists(assignment.root / handout))
    files["tumble/" + handout] = readFile(assignment.root / handout);
  // Not every Ubuntu packages these two header libraries, so this machine's copies go along.
  addFolder(fs::path(TUMBLE_TOML_FOLDER) / "toml++", "libraries/include/toml++/", files);
  addFolder(fs::path(TUMBLE_MUSTACHE_FOLDER) / "kainjow", "libraries/include/kainjow/", files);
  files["libraries/lib/pkgconfig/tomlplusplus.pc"] = bundleFile("tomlplusplus.pc");
  return files;
}

/// What each grading job needs besides. The platform has its own deadlines and overrides, so those
/// stay at home, and with them all that concerns single students.
FileTree jobFiles(Assignment assignment, const fs::path& course) {
  FileTree files{{"mark.sh", bundleFile("mark.sh")}};
  if (course.empty()) return files;
  const std::string names[] = {"course.toml", "secret-seed", assignment.name + "/rubric.toml"};
  // Such a platform takes only the code.
  assignment.asksForReport = assignment.asksForVideos = false;
  for (const auto& [path, content] : publicSettings(assignment)) files["course/" + path] = content;
  for (const std::string& name : names) files["course/" + name] = readFile(course / name);
  if (exists(assignment.courseFolder / "videos")) {
    addFolder(assignment.courseFolder / "videos", "course/" + assignment.name + "/videos/", files);
  }
  return files;
}

/// Anyone may be able to pull an image, so its answers and hidden checks go with each job instead.
void moveSecrets(FileTree& image, FileTree& job) {
  std::erase_if(image, [&](const auto& file) {
    const std::string& path = file.first;
    const bool isSecret = path.starts_with("tumble/reference/") || contains(path, "/hidden/") ||
                          contains(path, "/stand_ins/");
    if (isSecret) job["private/" + path] = file.second;
    return isSecret;
  });
}

unsigned modeOf(const std::string& path, const std::string& content) {
  return path.ends_with("secret-seed") ? 0600 : content.starts_with("#!") ? 0755 : 0644;
}

/// It holds the seed and the reference, so only its owner may read it.
void writeAsArchive(const FileTree& files, const fs::path& file) {
  ArchiveWriter archive(file);
  for (const auto& [path, content] : files) archive.add(path, content, modeOf(path, content));
  archive.commit();
  if (is_regular_file(file)) fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
}

void writeAsFolder(const FileTree& files, const fs::path& folder) {
  for (const auto& [path, content] : files) {
    writeFile(folder / path, content);
    fs::permissions(folder / path, static_cast<fs::perms>(modeOf(path, content)));
  }
}

}  // namespace

void writeBundle(const std::string& platform, const Assignment& assignment, const fs::path& course,
                 const fs::path& out) {
  const std::vector<std::string> platforms{"gradescope", "prairielearn", "autolab"};
  if (std::ranges::count(platforms, platform) == 0) {
    throw InputError("unknown platform '{}'; the nearest is '{}'", platform,
                     nearestWord(platform, platforms));
  }
  FileTree engine = engineFiles(assignment);
  FileTree job = jobFiles(assignment, course);
  if (platform == "gradescope") {
    engine.merge(job);
    engine["run_autograder"] = bundleFile("run_autograder");
    return writeAsArchive(engine, out);
  }
  moveSecrets(engine, job);
  engine["Dockerfile"] = bundleFile("Dockerfile");
  writeAsFolder(engine, out / "image");
  if (platform == "prairielearn") {
    job["run.sh"] = bundleFile("prairielearn.sh");
    writeAsFolder(job, out / "question/tests");
    writeFile(out / "question/question.html", bundleFile("question.html"));
    writeFile(out / "grading-options.json", bundleFile("grading-options.json"));
  } else {
    writeAsArchive(job, out / "autograde.tar");
    writeFile(out / "autograde-Makefile", bundleFile("autograde-Makefile"));
  }
}

}  // namespace tumble
