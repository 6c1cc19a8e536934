#include "grader/classroom/submissions/submission.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/download_names.hpp"
#include "grader/classroom/submissions/downloads.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/host.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Uploads = std::vector<Upload>;

Uploads filesInFolder(const fs::path& folder) try {
  Uploads files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (isDebris(entry->path().filename())) {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink() || !entry->is_directory()) {
      files.push_back({readableName(entry->path().lexically_relative(folder)), entry->path()});
    }
  }
  std::ranges::sort(files, {}, &Upload::name);
  return files;
} catch (const fs::filesystem_error& error) {
  throw InputError("{}: a folder in it cannot be read: {}", folder.string(),
                   error.code().message());
}

/// Empty for anything but a sound zip. Whether it is a student's fault is judged later.
Uploads filesInZip(const fs::path& zip) try {
  Uploads files;
  ArchiveReader reader(zip, ArchiveReader::Formats::Zip);
  for (std::size_t position = 0; const auto entry = reader.next(); ++position) {
    if (entry->kind == ArchiveEntry::Kind::Folder || isDebris(entry->path)) continue;
    files.push_back(
        {entry->path.substr(entry->path.starts_with("./") ? 2 : 0), zip, position, entry->path});
  }
  return files;
} catch (const DamagedArchive&) {
  return {};
}

/// By the words of --layout. "one" is no download.
const std::map<std::string, Platform> downloadLayouts{{"folders", Platform::None},
                                                      {"moodle", Platform::Moodle},
                                                      {"canvas", Platform::Canvas},
                                                      {"blackboard", Platform::Blackboard},
                                                      {"ilias", Platform::Ilias},
                                                      {"github", Platform::GitHub},
                                                      {"brightspace", Platform::Brightspace}};

/// Among many inputs, one with a few copies of the work is most likely one student's.
void refuseUnknownClass(const Input& input, bool isAlone) {
  const std::vector<std::string> names = likelyStudentsIn(input);
  if (names.size() < (isAlone ? 2 : 8)) return;
  throw InputError(
      "{}: this looks like several students, as each of these holds a solution: {}. But it is in "
      "no "
      "platform's form that Tumble knows. `--layout folders` takes each for a student, and "
      "`--layout "
      "one` takes it all for one.",
      input.given, shortened(join(names, ", "), 200));
}

void addInput(const std::string& input, const std::string& layout, bool isAlone, Intake& intake) {
  std::error_code error;
  const fs::path path = fs::canonical(input, error);
  if (error) throw InputError("{}: {}", input, error.message());
  if (is_other(path)) throw InputError(input + ": this is neither a file nor a folder");
  fs::path given = fs::absolute(input).lexically_normal();
  if (!given.has_filename()) given = given.parent_path();
  const std::string name = readableName(given.filename());

  const bool isFolder = is_directory(path);
  Uploads files = isFolder ? filesInFolder(path) : filesInZip(path);
  const std::optional<DownloadName> moodleName = readMoodleName(name);
  const Input whole{input, path, files};
  if (downloadLayouts.contains(layout))
    return addDownload(whole, downloadLayouts.at(layout), intake);
  if (!moodleName && layout.empty()) {
    if (const auto platform = platformOf(whole)) return addDownload(whole, *platform, intake);
    refuseUnknownClass(whole, isAlone);
  }
  if (!isFolder) files = {{name, path}};
  if (moodleName && !moodleName->student.id.empty()) {
    intake.submissions.push_back({moodleName->student, Platform::Moodle, files});
    return;
  }
  std::string stem = isFolder ? name : name.substr(0, name.size() - archiveExtension(name).size());
  if (!isFolder && stem == name) stem = fs::path(name).stem();
  intake.submissions.push_back({{folderId(stem), stem}, Platform::None, files});
}

/// Numbers come in their natural order.
auto orderOf(const Submission& submission) {
  const std::string& id = submission.student.id;
  return std::tuple(isAllDigits(id) ? id.size() : SIZE_MAX, lowerCase(id));
}

}  // namespace

std::string platformName(Platform platform) {
  constexpr std::array names{"",      "Moodle",          "Canvas", "Blackboard", "Brightspace",
                             "ILIAS", "GitHub Classroom"};
  return names.at(static_cast<std::size_t>(platform));
}

Intake findSubmissions(const std::vector<std::string>& inputs, const std::string& layout) {
  if (!layout.empty() && layout != "one" && !downloadLayouts.contains(layout)) {
    throw InputError(
        "--layout takes one, folders, moodle, canvas, blackboard, brightspace, ilias or github, "
        "not '{}'",
        layout);
  }
  Intake intake;
  std::map<std::string, std::string> inputOfId;
  for (const std::string& input : inputs) {
    const std::size_t first = intake.submissions.size();
    addInput(input, layout, inputs.size() == 1, intake);
    for (std::size_t i = first; i < intake.submissions.size(); ++i) {
      const std::string& id = intake.submissions[i].student.id;
      const auto [earlier, isNew] = inputOfId.emplace(lowerCase(id), input);
      if (isNew) continue;
      throw InputError("{}: the id '{}' is already taken by a submission in {}", input, id,
                       earlier->second);
    }
  }
  std::ranges::sort(intake.submissions, {}, orderOf);
  return intake;
}

Uploads uploadsAt(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  if (error || is_other(real))
    throw InputError("{}: there is no such folder or file", path.string());
  return is_directory(real) ? filesInFolder(real) : Uploads{{readableName(path.filename()), real}};
}

std::string stampOf(const Submission& submission) {
  std::vector<std::string> facts;
  for (const Upload& upload : submission.uploads) {
    struct stat status {};
    lstat(upload.file.c_str(), &status);
    // The time of the last change cannot be set back, as that of the last modification can.
    const timespec changed = changeTimeIn(status);
    facts.push_back(fmt::format("{} {} {} {} {} {}", upload.name, upload.file.string(),
                                status.st_size, status.st_ino, changed.tv_sec, changed.tv_nsec));
  }
  return hashOf(facts);
}

}  // namespace tumble
