#include "grader/classroom/marking/markbook.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/input/encoding.hpp"
#include "base/input/input_error.hpp"
#include "grader/classroom/submissions/file_names.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

constexpr const char* markerExtension = ".jsonl";

/// The desk never confirmed such a line. A whole one ends in its number.
bool isCutOff(const std::string& lastLine) {
  return !trimmed(lastLine).ends_with('}') || !contains(lastLine, "\"number\"");
}

/// Whole lines, in UTF-8.
std::string wholeLinesOf(const fs::path& file) {
  std::string text = withReplaced(withReplaced(inUtf8(readFile(file)), "\r\n", "\n"), "\r", "\n");
  const std::size_t start = text.rfind('\n') + 1;
  if (start == text.size()) return text;
  return isCutOff(text.substr(start)) ? text.substr(0, start) : text + "\n";
}

void readDecisions(const fs::path& file, std::vector<Decision>& decisions) {
  const std::vector<std::string> lines = split(wholeLinesOf(file), '\n');
  for (std::size_t i = 0; i < lines.size(); ++i) try {
      if (trimmed(lines[i]).empty()) continue;
      requireComplete(decisions.emplace_back(decisionFromLine(lines[i])));
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", file.string(), i + 1, error.what());
    }
}

void flushToDisk(const fs::path& path) {
  const Descriptor opened(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (fsync(opened.number()) == 0) return;
  throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

/// Whether it is absent, or is as the desk leaves it: no editor and no crash has been at it.
bool canTakeLine(const fs::path& file) {
  const Descriptor in(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  const off_t size = lseek(in.number(), 0, SEEK_END);
  char first = 0, last = 0;
  return size <= 0 || (pread(in.number(), &first, 1, 0) == 1 && first == '{' &&
                       pread(in.number(), &last, 1, size - 1) == 1 && last == '\n');
}

void appendLine(const fs::path& file, const std::string& line) {
  if (!canTakeLine(file)) {
    PendingFile repaired(file);
    writeFile(repaired.path(), wholeLinesOf(file));
    flushToDisk(repaired.path());
    repaired.commit();
  }
  fs::create_directories(file.parent_path());
  const Descriptor out(open(file.c_str(), O_CREAT | O_WRONLY | O_APPEND | O_CLOEXEC, 0666));
  const off_t size = lseek(out.number(), 0, SEEK_END);
  const std::string text = line + "\n";
  errno = ENOSPC;  // the cause of a short write
  if (size < 0 || write(out.number(), text.data(), text.size()) != std::ssize(text) ||
      fsync(out.number()) != 0) {
    const int cause = size < 0 ? EACCES : errno;
    std::ignore = ftruncate(out.number(), size);
    throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
  }
  // A new file's name is in its folder.
  flushToDisk(file.parent_path());
}

}  // namespace

std::string markerFileName(const std::string& marker) {
  return lowerCase(safeName(marker)) + markerExtension;
}

Markbook::Markbook(fs::path folder) : folder_(std::move(folder)) {
  if (!exists(folder_)) return;
  std::vector<Decision> decisions;
  for (const fs::path& file : fs::directory_iterator(folder_)) {
    const std::string name = lowerCase(file.filename());
    if (name.ends_with(markerExtension) && !name.starts_with('.')) readDecisions(file, decisions);
  }
  std::ranges::sort(decisions, [](const Decision& a, const Decision& b) {
    return std::tie(a.number, a.when, a.id) < std::tie(b.number, b.when, b.id);
  });
  for (Decision& decision : decisions) {
    // A copy of a marker's file changes nothing.
    const Decision* twin = find(decision.id);
    if (twin == nullptr) {
      add(std::move(decision));
    } else if (toLine(*twin) != toLine(decision)) {
      throw InputError("{}: two different decisions have the id {}; remove one", folder_.string(),
                       decision.id);
    }
  }
}

const Decision& Markbook::save(Decision decision) {
  decision.number = all_.empty() ? 1 : all_.back().number + 1;
  appendLine(folder_ / markerFileName(decision.marker), toLine(decision));
  add(std::move(decision));
  return all_.back();
}

void Markbook::add(Decision decision) {
  const std::size_t place = all_.size();
  // Only what came earlier can be undone, so no chain of undoings is a loop.
  if (decision.kind == "undo" && byId_.contains(decision.key)) {
    undoings_[decision.key].push_back(place);
  }
  byId_[decision.id] = place;
  for (const Subject& student : decision.students) byStudent_[student.id].push_back(place);
  if (decision.students.empty() && decision.kind != "undo") byStudent_[wholeClass].push_back(place);
  all_.push_back(std::move(decision));
}

std::vector<const Decision*> Markbook::historyOf(const std::string& student) const {
  std::vector<const Decision*> history;
  if (const auto places = byStudent_.find(student); places != byStudent_.end()) {
    for (const std::size_t place : places->second) history.push_back(&all_[place]);
  }
  return history;
}

const Decision* Markbook::find(const std::string& id) const {
  const auto place = byId_.find(id);
  return place == byId_.end() ? nullptr : &all_[place->second];
}

bool Markbook::isUndone(const Decision& decision) const {
  const auto places = undoings_.find(decision.id);
  return places != undoings_.end() &&
         std::ranges::any_of(places->second, [&](std::size_t at) { return !isUndone(all_[at]); });
}

const Decision* Markbook::latest(const std::string& student, const std::string& kind,
                                 const std::string& key) const {
  const Decision* last = nullptr;
  for (const Decision* each : historyOf(student)) {
    if (each->kind == kind && each->key == key && !isUndone(*each)) last = each;
  }
  return last;
}

const Decision* Markbook::inForce(const std::string& student, const std::string& kind,
                                  const std::string& key) const {
  const Decision* last = latest(student, kind, key);
  return last != nullptr && !last->off ? last : nullptr;
}

std::vector<const Decision*> Markbook::standing(const std::string& student,
                                                const std::string& kind) const {
  std::vector<const Decision*> found;
  for (const Decision* each : historyOf(student)) {
    if ((!kind.empty() && each->kind != kind) || isUndone(*each)) continue;
    const auto earlier = std::ranges::find_if(found, [&](const Decision* other) {
      return other->key == each->key && other->kind == each->kind;
    });
    (earlier == found.end() ? found.emplace_back() : *earlier) = each;
  }
  std::erase_if(found, [](const Decision* each) { return each->off; });
  return found;
}

}  // namespace tumble
