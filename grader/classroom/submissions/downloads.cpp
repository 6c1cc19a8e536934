#include "grader/classroom/submissions/downloads.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/input/encoding.hpp"
#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/archive.hpp"
#include "grader/classroom/submissions/download_names.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Uploads = std::vector<Upload>;
using NameReader = std::optional<DownloadName> (*)(const std::string&);
using NamedFiles = std::vector<std::pair<DownloadName, Upload>>;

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
bool isDownloadBy(NameReader readName, const Uploads& files) {
  std::set<std::string> withCode;
  std::size_t strayCode = 0;
  bool anyName = false;
  for (const Upload& file : files) {
    const std::optional<DownloadName> name = readName(file.name);
    anyName |= name.has_value();
    if (!mayBeCode(file.name)) continue;
    if (name) withCode.insert(name->student.id + " " + name->student.name);
    strayCode += name ? 0U : 1U;
  }
  return anyName && (strayCode == 0 || withCode.size() > strayCode);
}

/// A student's own folders "my_rigid_bodies_1" and "my_rigid_bodies_2" have the form too.
bool isIliasDownload(const Uploads& files) {
  std::set<std::string> names;
  for (const Upload& file : files) {
    const std::optional<DownloadName> name = readIliasName(file.name);
    const std::string path = "/" + lowerCase(file.name);
    if (name && !name->file.empty()) names.insert(name->member.id + name->member.name);
    if (name && (contains(path, "/submissions/") || contains(path, "/abgaben/"))) names.insert("");
  }
  return names.size() > 1 && isDownloadBy(readIliasName, files);
}

/// What all the texts start with, up to and with the last `ending` in that.
std::string sharedStart(const std::vector<std::string>& texts, char ending) {
  std::string start = texts.empty() ? "" : texts[0];
  for (const std::string& text : texts)
    start.erase(std::ranges::mismatch(start, text).in1, start.end());
  return start.substr(0, start.rfind(ending) + 1);
}

/// By the folder or file at the top, below any folders that are around them all. The paths are
/// within that.
std::map<std::string, Uploads> byTopEntry(const Uploads& files) {
  std::vector<std::string> paths;
  for (const Upload& file : files) {
    if (mayBeCode(file.name)) paths.push_back(file.name);
  }
  const std::string around = sharedStart(paths, '/');
  std::map<std::string, Uploads> entries;
  for (Upload file : files) {
    if (!file.name.starts_with(around)) continue;
    const std::string path = file.name.substr(around.size());
    file.name = path.substr(path.find('/') + 1);
    if (contains(path, "/") || mayBeCode(path))
      entries[path.substr(0, path.find('/'))].push_back(file);
  }
  return entries;
}

std::string classroomSlug(const Input& input) {
  for (const std::string& name :
       {input.path.stem().string(), split(input.files.at(0).name, '/').at(0)}) {
    if (name.ends_with("-submissions")) return name.substr(0, name.rfind('-') + 1);
  }
  return {};
}

bool isClassroomFolder(const Input& input) {
  std::vector<std::string> names;
  bool areClones = true;
  for (const auto& [name, files] : byTopEntry(input.files)) {
    names.push_back(name);
    const std::string inside = files[0].file;
    areClones &= !files[0].entry &&
                 exists(fs::path(inside.substr(0, inside.size() - files[0].name.size())) / ".git");
  }
  if (names.size() < 2) return false;
  const std::string start = sharedStart(names, '-');
  const std::string slug = classroomSlug(input);
  return slug.empty() ? areClones && !start.empty() && std::ranges::none_of(names, isCalledBackup)
                      : start.starts_with(slug);
}

NamedFiles namedByFolders(const Input& input, Platform platform) {
  const std::map<std::string, Uploads> entries = byTopEntry(input.files);
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.push_back(entry.first);
  std::string start = platform == Platform::GitHub ? sharedStart(names, '-') : "";
  if (!start.empty() && !classroomSlug(input).empty() && start.starts_with(classroomSlug(input)))
    start = classroomSlug(input);
  NamedFiles named;
  for (const auto& [name, files] : entries) {
    const std::string id =
        name.substr(start.size(), name.size() - start.size() - archiveExtension(name).size());
    for (const Upload& file : files) named.push_back({{{id, id}, file.name}, file});
  }
  return named;
}

/// By "<title>_<user>", the student that a receipt's first line names: "Name: Jo Doe (jdoe)".
std::map<std::string, Student> readReceipts(const Input& input) try {
  std::map<std::string, Student> students;
  const auto read = [&](const std::string& path, const std::function<std::string()>& content) {
    const std::optional<DownloadName> name = readBlackboardName(path);
    if (!name || !name->file.empty()) return;
    const std::string text = inUtf8(content(), "CP1252");
    const std::string line = trimmed(text.substr(0, text.find('\n')));
    const std::size_t colon = line.find(": "), open = line.rfind(" (");
    if (colon >= open || open == std::string::npos || !line.ends_with(')')) return;
    const Student student{line.substr(open + 2, line.size() - open - 3),
                          printable(line.substr(colon + 2, open - colon - 2))};
    if (name->student.id.ends_with("_" + student.id)) students[name->student.id] = student;
  };
  if (is_directory(input.path)) {
    for (const Upload& file : input.files) {
      read(file.name, [&] {
        return is_regular_file(symlink_status(file.file)) && file_size(file.file) < 1 << 20
                   ? readFile(file.file)
                   : "";
      });
    }
    return students;
  }
  ArchiveReader zip(input.path, ArchiveReader::Formats::Zip);
  while (const std::optional<ArchiveEntry> entry = zip.next()) {
    read(entry->path, [&] {
      std::string text;
      if (entry->size < 1 << 20)
        zip.read([&](std::string_view piece) { text += text.size() < 1000 ? piece : ""; });
      return text;
    });
  }
  return students;
} catch (const DamagedArchive& error) {
  throw InputError("{}: the download is damaged: {}", input.given, error.what());
}

/// Where a student has no receipt, another's tells the title, or else what all the names share.
void splitTitlesFromUsers(const Input& input, NamedFiles& named) {
  const std::map<std::string, Student> receipts = readReceipts(input);
  std::vector<std::string> stems;
  for (const auto& file : named) stems.push_back(file.first.student.id);
  std::string title = sharedStart(stems, '_');
  for (const auto& [stem, student] : receipts)
    title = stem.substr(0, stem.size() - student.id.size());
  for (auto& file : named) {
    Student& student = file.first.student;
    const std::string user = student.id.substr(student.id.starts_with(title) ? title.size() : 0);
    student = receipts.contains(student.id) ? receipts.at(student.id) : Student{user, user};
  }
}

NamedFiles namedByPlatform(const Input& input, Platform platform, Intake& intake) {
  const std::map<Platform, NameReader> readers{{Platform::Moodle, readMoodleName},
                                               {Platform::Canvas, readCanvasName},
                                               {Platform::Blackboard, readBlackboardName},
                                               {Platform::Brightspace, readBrightspaceName},
                                               {Platform::Ilias, readIliasName}};
  NamedFiles named;
  for (const Upload& file : input.files) {
    const std::optional<DownloadName> name = readers.at(platform)(file.name);
    if (name && !(name->student.id + name->student.name).empty()) named.emplace_back(*name, file);
    const bool isIndex =
        platform == Platform::Brightspace && fs::path(file.name).filename() == "index.html";
    if (!name && !isIndex)
      intake.warnings.push_back(
          fmt::format("{}: {} belongs to no student", input.given, file.name));
  }
  if (platform == Platform::Blackboard) splitTitlesFromUsers(input, named);
  return named;
}

/// A later attempt's file replaces one of the same name, and its code replaces earlier archives.
/// Attempts that cannot be put in order are kept side by side, as copies.
void addAttempts(NamedFiles files, Submission& submission) {
  std::set<std::string> attempts;
  for (const auto& file : files) attempts.insert(file.first.attempt);
  const bool areDated =
      std::ranges::all_of(files, [](const auto& file) { return file.first.submitted.has_value(); });
  const auto orderOf = [](const DownloadName& name) {
    return std::tie(name.submitted, name.attempt);
  };
  for (const auto& [name, upload] : files) {
    const auto replacesIt = [&, &own = name](const auto& other) {
      const DownloadName& later = other.first;
      const bool isArchive = !archiveExtension(own.file).empty();
      const bool isWhole =
          isArchive || (isSolutionFile(own.file) && !archiveExtension(later.file).empty());
      return orderOf(later) > orderOf(own) &&
             (later.file == own.file || (isWhole && mayBeCode(later.file)));
    };
    if (name.file.empty() && submission.platform != Platform::Moodle) continue;
    if (areDated && std::ranges::any_of(files, replacesIt)) continue;
    const std::string folder = attempts.size() > 1 && !areDated ? safeName(name.attempt) + "/" : "";
    submission.uploads.push_back({folder + name.file, upload.file, upload.entry, upload.entryPath});
    submission.timing.submitted = std::max(submission.timing.submitted, name.submitted);
  }
  if (!areDated && !attempts.contains(""))
    submission.timing = {.evidence = "its time is given as " + *attempts.rbegin()};
  if (attempts.size() == 1) return;
  submission.flags.push_back(
      {"several_copies",
       fmt::format("They made {} attempts, and {}.", attempts.size(),
                   areDated ? "the latest files count" : "their order is not known")});
}

Submission submissionOf(const NamedFiles& files, Platform platform) {
  const Student& who = files.front().first.student;
  Submission submission{{folderId(who.id.empty() ? who.name : who.id), who.name}, platform};
  addAttempts(files, submission);
  for (const auto& [name, upload] : files) {
    if (name.late) submission.timing.evidence = platformName(platform) + " marks it as late";
    if (name.address.empty() || std::ranges::count(submission.addresses, name.address) > 0)
      continue;
    // Brightspace takes any one of a student's folders.
    if (platform == Platform::Brightspace) submission.addresses.clear();
    submission.addresses.push_back(name.address);
    if (!name.member.name.empty()) submission.people.push_back(name.member);
  }
  if (platform == Platform::Moodle && !isAllDigits(submission.student.id)) {
    submission.flags.push_back(
        {"not_uploaded", "the default group has no id, so feedback.zip lacks this report"});
  }
  if (platform == Platform::Canvas && !isAllDigits(submission.student.id)) {
    submission.flags.push_back(
        {"not_uploaded", "Canvas does not import anonymous ids, so canvas.csv lacks this mark"});
  }
  return submission;
}

/// Such as "v2", "final" or "videos.zip": a name that a student gives to a part of their own work.
bool isOwnPart(const std::string& name) {
  const std::string plain = lowerCase(name.substr(0, name.size() - archiveExtension(name).size()));
  for (const char* word : {"final", "latest", "version", "attempt", "draft", "video", "report",
                           "code", "source", "src", "reference"}) {
    if (contains(plain, word)) return true;
  }
  return isCalledBackup(name) || plain == "new" || plain == "student" ||
         (plain.starts_with('v') && isAllDigits(plain.substr(1)));
}

}  // namespace

std::string folderId(const std::string& name) {
  const std::string id = safeName(name);
  for (const char* ending : {".csv", ".html", ".xml", ".zip"}) {
    if (lowerCase(id).ends_with(ending)) return id + "_";
  }
  return id == "_reference" ? id + "_" : id;
}

std::optional<Platform> platformOf(const Input& input) {
  if (input.files.empty()) return {};
  if (isDownloadBy(readBlackboardName, input.files)) return Platform::Blackboard;
  if (isDownloadBy(readBrightspaceName, input.files)) return Platform::Brightspace;
  if (isCanvasDownload(input.files)) return Platform::Canvas;
  if (isDownloadBy(readMoodleName, input.files)) return Platform::Moodle;
  if (isIliasDownload(input.files)) return Platform::Ilias;
  return isClassroomFolder(input) ? std::optional(Platform::GitHub) : std::nullopt;
}

void addDownload(const Input& input, Platform platform, Intake& intake) {
  const bool byFolders = platform == Platform::None || platform == Platform::GitHub;
  std::map<std::pair<std::string, std::string>, NamedFiles> byStudent;
  for (auto& file :
       byFolders ? namedByFolders(input, platform) : namedByPlatform(input, platform, intake)) {
    byStudent[{file.first.student.id, file.first.student.name}].push_back(std::move(file));
  }
  if (byStudent.empty())
    throw InputError("{}: nothing in it is laid out as --layout says", input.given);
  for (const auto& entry : byStudent)
    intake.submissions.push_back(submissionOf(entry.second, platform));
}

std::vector<std::string> likelyStudentsIn(const Input& input) {
  const std::map<std::string, Uploads> entries = byTopEntry(input.files);
  // Parts of one solution hold different files, and whole ones the same. An archive may be either.
  const auto kindOf = [](const Upload& file) {
    return isUnit(file.name) ? plainName(file.name) : "";
  };
  std::map<std::string, std::set<std::string>> holders;
  std::size_t reports = 0;
  for (const auto& [name, files] : entries) {
    if (isOwnPart(name)) continue;
    reports += std::ranges::any_of(files, isReportFile, &Upload::name) ? 1U : 0U;
    for (const Upload& file : files) {
      if (isUnit(file.name) || !archiveExtension(file.name).empty())
        holders[kindOf(file)].insert(name);
    }
  }
  std::set<std::string> most;
  for (const auto& entry : holders) {
    if (entry.second.size() > most.size()) most = entry.second;
  }
  if (most.size() < (reports > 1 ? 2 : 3)) return {};
  return {most.begin(), most.end()};
}

}  // namespace tumble
