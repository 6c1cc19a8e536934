#include "grader/system/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

#include "base/input/input_error.hpp"
#include "grader/system/process.hpp"

namespace tumble {
namespace {

/// A signal handler may take no lock, so the pending names sit in a fixed table of atomics.
std::array<std::atomic<const char*>, 512> pendingNames;

void replacePendingName(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : pendingNames) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

[[noreturn]] void failOn(const char* action, const fs::path& file) {
  throw std::runtime_error(
      fmt::format("cannot {} {}: {}", action, file.string(), std::strerror(errno)));
}

void discardAndDie(int signal) {
  discardPendingFiles();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

std::string readFile(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) failOn("read", file);
  std::ostringstream content;
  content << stream.rdbuf();
  return content.str();
}

void writeFile(const fs::path& file, std::string_view content) {
  streamToFile(file, [&](std::ostream& stream) { stream << content; });
}

void updateFile(const fs::path& file, const std::string& content) {
  if (!is_regular_file(file) || readFile(file) != content) writeFile(file, content);
}

void writeScriptOrFile(const fs::path& file, std::string_view content) {
  writeFile(file, content);
  if (content.starts_with("#!")) permissions(file, fs::perms{0111}, fs::perm_options::add);
}

void writePrivateFile(const fs::path& file, std::string_view content) {
  PendingFile pending(file);
  const Descriptor out(open(pending.path().c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600));
  if (write(out.number(), content.data(), content.size()) != std::ssize(content))
    failOn("write", file);
  pending.commit();
}

void streamToFile(const fs::path& file, const std::function<void(std::ostream&)>& fill) {
  PendingFile pending(file);
  std::ofstream stream(pending.path(), std::ios::binary);
  fill(stream);
  stream.close();
  if (!stream) failOn("write", file);
  pending.commit();
}

PendingFile::PendingFile(fs::path target) : target_(std::move(target)) {
  // A device or pipe, such as /dev/stdout, is written in place: a rename would replace it.
  if (fs::is_symlink(target_) && fs::is_regular_file(target_)) target_ = fs::canonical(target_);
  if (fs::is_other(target_)) {
    path_ = target_;
    return;
  }
  if (target_.has_parent_path()) fs::create_directories(target_.parent_path());
  std::random_device device;
  path_ = target_.parent_path() / fmt::format(".{:08x}{:08x}.partial", device(), device());
  replacePendingName(nullptr, path_.c_str());
}

PendingFile::~PendingFile() {
  if (path_ == target_) return;
  unlink(path_.c_str());
  replacePendingName(path_.c_str(), nullptr);
}

void PendingFile::commit() {
  if (path_ != target_ && std::rename(path_.c_str(), target_.c_str()) != 0)
    failOn("write", target_);
}

void discardPendingFiles() {
  for (const std::atomic<const char*>& slot : pendingNames) {
    if (const char* name = slot.load()) unlink(name);
  }
}

void discardPendingFilesOnInterrupt() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup a signal is ignored, and must stay so.
    if (std::signal(signal, discardAndDie) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  fs::create_directories(parent);
  std::string name = (fs::absolute(parent) / "tumble-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) failOn("make a folder in", parent);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void writeNewFolder(const std::map<std::string, std::string>& files, const fs::path& folder) {
  if (exists(folder) && !(is_directory(folder) && is_empty(folder))) {
    throw InputError(folder.string() + ": this is there already; name a new or an empty folder");
  }
  // A full disk leaves no half of it behind.
  const ScratchFolder draft(folder);
  for (const auto& [path, content] : files) writeScriptOrFile(draft.path() / path, content);
  const std::vector<fs::path> entries(fs::directory_iterator(draft.path()), {});
  for (const fs::path& entry : entries) fs::rename(entry, folder / entry.filename());
}

}  // namespace tumble
