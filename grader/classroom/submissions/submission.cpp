#include "grader/classroom/submissions/submission.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/files.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/host.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Uploads = std::vector<Upload>;

/// A path in a platform's download, taken apart.
struct DownloadName {
  Student student;   ///< Moodle's default group has no id
  std::string file;  ///< the student's own name for it
  bool late = false;
};

/// "<name>_<id>_assignsubmission_<plugin>" and then a folder's or a file's name.
std::optional<DownloadName> readMoodleName(const std::string& path) {
  const std::string marker = "_assignsubmission_";
  const std::size_t at = path.find(marker);
  // One folder may be around it all: the download was unzipped, and perhaps zipped again.
  if (at == std::string::npos || std::ranges::count(path.substr(0, at), '/') > 1) return {};
  const std::size_t start = path.rfind('/', at) + 1;
  const std::string prefix = path.substr(start, at - start);
  const std::size_t cut = prefix.rfind('_');
  DownloadName name{{"", prefix}, ""};
  if (cut != std::string::npos && isAllDigits(prefix.substr(cut + 1))) {
    name.student = {prefix.substr(cut + 1), prefix.substr(0, cut)};
  }
  const std::size_t end = path.find_first_of("_/.", at + marker.size());
  if (end != std::string::npos) name.file = path.substr(end);
  name.file.erase(0, name.file.find_first_not_of("_/"));
  if (name.file.starts_with('.')) name.file.insert(0, "upload");
  return name;
}

/// "<name>[_LATE]_<user id>_<attachment id>_<file>" or "[LATE_]anon_<id>_<attachment id>_<file>".
std::optional<DownloadName> readCanvasName(const std::string& path) {
  if (std::ranges::count(path, '/') > 1) return {};
  const std::vector<std::string> words = split(path.substr(path.rfind('/') + 1), '_');
  if (words.size() < 3) return {};
  const auto anon = words.begin() + (words[0] == "LATE" ? 1 : 0);
  const auto id = *anon == "anon" ? anon + 1 : std::find_if(anon + 1, words.end(), isAllDigits);
  if (words.end() - id < 2) return {};
  const bool typedIn = id[1] == "text.html" || id[1] == "link.html";
  if (!typedIn && (!isAllDigits(id[1]) || words.end() - id < 3)) return {};

  DownloadName name{{}, join({id + (typedIn ? 1 : 2), words.end()}, "_")};
  name.late = words[0] == "LATE" || id[-1] == "LATE";
  name.student = *anon == "anon" ? Student{"anon_" + *id, "Anonymous " + *id}
                                 : Student{*id, join({anon, id - (id[-1] == "LATE" ? 1 : 0)}, "_")};
  return name;
}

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

/// Canvas's names are not distinctive: a student's frame_1_2_a.png must not make a download.
bool isCanvasDownload(const Uploads& files) {
  std::map<std::string, std::string> names;
  std::size_t strays = 0;
  for (const Upload& file : files) {
    const std::optional<DownloadName> name = readCanvasName(file.name);
    if (!name && isSolutionFile(file.name)) return false;
    strays += name ? 0U : 1U;
    if (!name) continue;
    const Student& student = name->student;
    if (names.emplace(student.id, student.name).first->second != student.name) return false;
  }
  return names.size() > strays;
}

/// A student's own zip may hold an entry with such a name too, as from a download that they were
/// sent. So the students who have code must outnumber the pieces of code that are nobody's.
bool isMoodleDownload(const Uploads& files) {
  std::set<std::string> withCode;
  std::size_t strayCode = 0;
  bool anyName = false;
  for (const Upload& file : files) {
    const std::optional<DownloadName> name = readMoodleName(file.name);
    anyName |= name.has_value();
    if (!mayBeCode(file.name)) continue;
    if (name) withCode.insert(name->student.id + " " + name->student.name);
    strayCode += name ? 0U : 1U;
  }
  return anyName && (strayCode == 0 || withCode.size() > strayCode);
}

/// An id must not be taken for one of the class's own files in the results folder.
std::string folderId(const std::string& name) {
  const std::string id = safeName(name);
  for (const char* ending : {".csv", ".html", ".xml", ".zip"}) {
    if (lowerCase(id).ends_with(ending)) return id + "_";
  }
  return id == "_reference" ? id + "_" : id;
}

void addDownload(const Uploads& files, Platform platform, const std::string& input,
                 Intake& intake) {
  const bool moodle = platform == Platform::Moodle;
  const char* unreturnable =
      moodle ? "the default group has no id, so feedback.zip lacks this report"
             : "Canvas does not import anonymous ids, so canvas.csv lacks this mark";
  std::map<std::pair<std::string, std::string>, Submission> byStudent;
  for (const Upload& file : files) {
    const std::optional<DownloadName> name = (moodle ? readMoodleName : readCanvasName)(file.name);
    if (!name) {
      intake.warnings.push_back(fmt::format("{}: {} belongs to no student", input, file.name));
      continue;
    }
    const Student& who = name->student;
    Submission& submission = byStudent[{who.id, who.name}];
    submission.student = {folderId(who.id.empty() ? who.name : who.id), who.name};
    submission.platform = platform;
    submission.uploads.push_back({name->file, file.file, file.entry, file.entryPath});
    if (name->late) submission.timing.evidence = "Canvas marks it as late";
    if (isAllDigits(submission.student.id)) continue;
    submission.flags.assign(1, Flag{"not_uploaded", unreturnable});
  }
  for (auto& entry : byStudent) intake.submissions.push_back(std::move(entry.second));
}

void addInput(const std::string& input, Intake& intake) {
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
  if (!moodleName) {
    if (isCanvasDownload(files)) return addDownload(files, Platform::Canvas, input, intake);
    if (isMoodleDownload(files)) return addDownload(files, Platform::Moodle, input, intake);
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

Intake findSubmissions(const std::vector<std::string>& inputs) {
  Intake intake;
  std::map<std::string, std::string> inputOfId;
  for (const std::string& input : inputs) {
    const std::size_t first = intake.submissions.size();
    addInput(input, intake);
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
