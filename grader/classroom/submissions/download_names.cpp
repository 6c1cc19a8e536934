#include "grader/classroom/submissions/download_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/system/text.hpp"

namespace tumble {
namespace {

using NameWords = std::vector<std::string>;

bool isTypedIn(const std::string& word) {
  return word == "text.html" || word == "link.html";
}

/// "team_7_5001_90001_a.zip" is of a group, and "doe_5001_90001_7_a.zip" is not.
bool isGroupNumber(NameWords::const_iterator number, NameWords::const_iterator end) {
  if (end - number < 3 || !(isTypedIn(number[2]) || (isAllDigits(number[2]) && end - number > 3)))
    return false;
  for (const char* word : {"team", "group", "gruppe", "pair"}) {
    if (lowerCase(number[-1]).ends_with(word)) return true;
  }
  return number[0].size() <= 2 && number[1].size() >= 4 && number[2].size() >= number[1].size();
}

/// "Mar 1, 2026 1224 PM": a file's name has no colon.
std::optional<ClockTime> brightspaceTime(const std::string& text) {
  NameWords words = split(withReplaced(withReplaced(text, ",", ""), "\xE2\x80\xAF", " "), ' ');
  if (words.size() < 4 || words[3].size() < 3) return {};
  if (isAllDigits(words[3])) words[3].insert(words[3].size() - 2, ":");
  return readClockTime(join(words, " "), {"%b %d %Y %I:%M %p", "%d %b %Y %I:%M %p",
                                          "%b %d %Y %H:%M", "%d %b %Y %H:%M"});
}

bool holdsYear(const std::string& text) {
  return std::ranges::any_of(split(withReplaced(text, ",", " "), ' '), [](const std::string& word) {
    return word.size() == 4 && word.starts_with("20") && isAllDigits(word);
  });
}

}  // namespace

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
  const std::string file = path.substr(path.rfind('/') + 1);
  const NameWords words = split(file, '_');
  if (words.size() < 3) return {};
  const auto anon = words.begin() + (words[0] == "LATE" ? 1 : 0);
  const auto areIds = [](const std::string& user, const std::string& attachment) {
    return isAllDigits(user) && (isAllDigits(attachment) || isTypedIn(attachment));
  };
  auto id = *anon == "anon" ? anon + 1 : std::adjacent_find(anon + 1, words.end(), areIds);
  if (*anon != "anon" && isGroupNumber(id, words.end())) ++id;
  if (words.end() - id < 2) return {};
  const bool typedIn = isTypedIn(id[1]);
  if (!typedIn && (!isAllDigits(id[1]) || words.end() - id < 3)) return {};

  DownloadName name{{}, join({id + (typedIn ? 1 : 2), words.end()}, "_")};
  name.late = words[0] == "LATE" || id[-1] == "LATE";
  name.student = *anon == "anon" ? Student{"anon_" + *id, "Anonymous " + *id}
                                 : Student{*id, join({anon, id - (id[-1] == "LATE" ? 1 : 0)}, "_")};
  if (!typedIn) name.address = file;
  return name;
}

/// "<title>_<user>_attempt_<time>", and then "_<file>" or, for the receipt, ".txt".
std::optional<DownloadName> readBlackboardName(const std::string& path) {
  const std::string marker = "_attempt_";
  constexpr std::size_t timeSize = std::string_view("2026-03-01-23-59-00").size();
  const std::size_t start = path.rfind('/') + 1;
  if (std::ranges::count(path, '/') > 1) return {};
  for (std::size_t at = start; (at = path.find(marker, at + 1)) != std::string::npos;) {
    const std::string time = path.substr(at + marker.size(), timeSize);
    const std::optional<ClockTime> submitted = readClockTime(time, {"%Y-%m-%d-%H-%M-%S"});
    if (!submitted) continue;
    const std::string rest = path.substr(at + marker.size() + time.size());
    if (rest != ".txt" && !rest.starts_with('_')) return {};
    return DownloadName{{path.substr(start, at - start), ""},
                        rest == ".txt" ? "" : rest.substr(1),
                        false,
                        time,
                        submitted};
  }
  return {};
}

/// "<user>-<assignment> - <name> - <time>", and then "/<file>" or " - <file>".
std::optional<DownloadName> readBrightspaceName(const std::string& path) {
  const NameWords steps = split(path, '/');
  for (std::size_t i = 0; i < std::min<std::size_t>(steps.size(), 2); ++i) {
    const NameWords pieces = split(withReplaced(steps[i], " - ", "/"), '/');
    if (pieces.size() < 3) continue;
    const NameWords ids = split(pieces[0], '-');
    const auto time = std::find_if(pieces.begin() + 2, pieces.end(), holdsYear);
    if (ids.size() != 2 || !std::ranges::all_of(ids, isAllDigits) || time == pieces.end()) continue;
    const bool isFolder = i + 1 < steps.size();
    const std::string file =
        isFolder ? join({steps.begin() + static_cast<std::ptrdiff_t>(i) + 1, steps.end()}, "/")
                 : join({time + 1, pieces.end()}, " - ");
    return DownloadName{{ids[0], join({pieces.begin() + 1, time}, " - ")},
                        file,
                        false,
                        *time,
                        brightspaceTime(*time),
                        join({pieces.begin(), time + 1}, " - ")};
  }
  return {};
}

/// "[Team <id>/]<last>_<first>_<login>_<user id>/<file>", below up to three folders.
std::optional<DownloadName> readIliasName(const std::string& path) {
  const NameWords steps = split(path, '/');
  for (std::size_t i = std::min<std::size_t>(steps.size(), 6), at = 0; at + 1 < i; ++at) {
    const NameWords words = split(steps[at], '_');
    // The files of a peer review are not the student's.
    if (steps[at] == "Feedback_files") return DownloadName();
    const bool holdsSubmissions =
        lowerCase(steps[at + 1]) == "submissions" || lowerCase(steps[at + 1]) == "abgaben";
    if (words.size() < 4 || !isAllDigits(words.back()) || (at == 0 && holdsSubmissions)) continue;
    NameWords rest(steps.begin() + static_cast<std::ptrdiff_t>(at) + 1, steps.end());
    const std::string prefix = lowerCase(rest[0].substr(0, rest[0].find(" - ")));
    const bool late =
        contains(rest[0], " - ") && (prefix.starts_with("late") || prefix.starts_with("versp"));
    if (late) rest[0].erase(0, prefix.size() + 3);
    // With more underscores, there is no telling where the name ends.
    const Student member = words.size() == 4
                               ? Student{words[2], words[1] + " " + words[0]}
                               : Student{"", join({words.begin(), words.end() - 1}, " ")};
    DownloadName name{
        {words.back(), member.name}, join(rest, "/"), late, "", {}, steps[at], member};
    if (at > 0 && steps[at - 1].starts_with("Team ") && isAllDigits(steps[at - 1].substr(5))) {
      name.student = {"team-" + steps[at - 1].substr(5), steps[at - 1]};
      name.file = words.back() + "/" + name.file;
    }
    return name;
  }
  return {};
}

}  // namespace tumble
