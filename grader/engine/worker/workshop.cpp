#include "grader/engine/worker/workshop.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "grader/engine/worker/connection.hpp"
#include "grader/engine/worker/frame.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

// A confined tool may run as another user, whatever our umask is.
constexpr fs::perms openFolder{0755};
constexpr fs::perms openFile{0644};

/// Enough for the symbols of the largest object.
constexpr std::size_t longestListing = 64 << 20;

/// The cache holds every student's compiled code, so it is closed to other users.
fs::path privateScratch() {
  fs::path folder = cacheFolder() / "scratch";
  for (const fs::path& each : {folder, cacheFolder() / "built"}) {
    fs::create_directories(each);
    chmod(each.c_str(), 0700);
  }
  return folder;
}

/// A folder that cannot be listed may still let its files be read, so one of them is tried too.
fs::path someFileIn(const fs::path& secret) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(secret, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->is_regular_file(error) && !entry->is_symlink(error)) return entry->path();
  }
  return secret;
}

}  // namespace

Workshop::Workshop(Confinement confinement, int cpuSeconds, int megabytes)
    : limits_{cpuSeconds, megabytes, confinement}, scratch_(privateScratch()) {
  for (const fs::path& folder : {scratch_.path(), bench(), scratch_.path() / "lent"}) {
    fs::create_directory(folder);
    fs::permissions(folder, openFolder);
  }
}

void Workshop::write(const std::string& name, const std::string& content) const {
  writeFile(bench() / name, content);
  fs::permissions(bench() / name, openFile);
  for (fs::path folder = fs::path(name).parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    fs::permissions(bench() / folder, openFolder);
  }
}

std::string Workshop::lend(const fs::path& file) const {
  const fs::path lent = scratch_.path() / "lent" / file.filename();
  std::error_code cannotLink;
  fs::create_hard_link(file, lent, cannotLink);
  if (cannotLink) fs::copy_file(file, lent, fs::copy_options::skip_existing);
  if ((fs::status(lent).permissions() & openFile) != openFile) {
    fs::permissions(lent, openFile, fs::perm_options::add);
  }
  return "../lent/" + file.filename().string();
}

Finished Workshop::run(const std::vector<std::string>& words, const std::string& mode) const {
  const char* path = std::getenv("PATH");
  const std::vector<std::string> readable{eigenFolder(), environmentFolder(), libraryPath()};
  const std::vector<std::string> environment{
      "LC_ALL=C", "TMPDIR=.", "TUMBLE_READABLE=" + join(readable, ":"),
      "LD_LIBRARY_PATH=" + libraryPath(),
      fmt::format("PATH={}", path != nullptr ? path : "/usr/bin:/bin")};
  const Command command{workerCommand(limits_, mode, words), bench(), environment, longestListing};
  return tumble::run(command, limits_.wallSeconds());
}

Finished Workshop::runToVerdict(const std::vector<std::string>& words) const {
  return despiteTheMachine([&] {
    Finished result = run(words);
    if (result.exitCode == 0) return result;
    constexpr std::array interruptions{SIGKILL, SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGALRM};
    const bool interrupted = std::ranges::count(interruptions, result.signal) > 0 &&
                             result.cpuSeconds < limits_.cpuSeconds;
    if (interrupted || result.exitCode == workerCannotStart) {
      throw MachineFault(fmt::format("{} was ended from outside, or could not start: {}", words[0],
                                     shortened(result.output, 400)));
    }
    // This throws if the disk is full, as it may have been for the tool.
    writeFile(scratch_.path() / "room", std::string(4 << 20, '\0'));
    return result;
  });
}

void Workshop::take(const std::string& name, const fs::path& target) const {
  fs::rename(bench() / name, target);
  if (geteuid() == 0) {
    // It must not stay the property of the user that other students' tools run as.
    [[maybe_unused]] const int ignored = lchown(target.c_str(), 0, 0);
  }
}

std::vector<std::string> workerCommand(const Limits& limits, const std::string& mode,
                                       std::vector<std::string> words) {
  constexpr std::array guards{"open", "confined", "with-gaps"};
  words.insert(words.begin(), {libraryFolder() / "tumble-worker", std::to_string(limits.cpuSeconds),
                               std::to_string(limits.megabytes),
                               guards.at(static_cast<std::size_t>(limits.confinement)), mode});
  return words;
}

std::vector<std::string> missingProtections(const std::vector<fs::path>& secrets) {
  std::vector<std::string> paths;
  for (const fs::path& secret : secrets) {
    paths.insert(paths.end(), {fs::absolute(secret), fs::absolute(someFileIn(secret))});
  }
  const Finished probe = Workshop(Confinement::On, 10, 0).run(paths, "probe");
  if (probe.exitCode != 0) return {"The protections cannot be set up: " + trimmed(probe.output)};

  // The worker prints a word for each protection that it has, and the number of each path it read.
  const std::vector<std::string> lines = split(probe.output, '\n');
  const auto said = [&](const std::string& word) { return std::ranges::count(lines, word) > 0; };
  std::vector<std::string> gaps;
  if (!said("seccomp")) {
    gaps.emplace_back(
        "There is no seccomp, so a submission could open files and sockets, and send signals. Use "
        "a Linux kernel that has it, and build Tumble with libseccomp.");
  }
  if (!said("files") && !said("user")) {
    gaps.emplace_back(
        "There is neither Landlock nor ptrace, so a submission could #include any file of yours. "
        "Use Linux 5.13 or later with Landlock on.");
    return gaps;
  }
  for (std::size_t i = 0; i < secrets.size(); ++i) {
    if (!said(std::to_string(2 * i)) && !said(std::to_string(2 * i + 1))) continue;
    const std::string secret = secrets[i].string();
    gaps.push_back(fmt::format(
        "A submission could #include what is in {}. {}", secret,
        said("files")
            ? "Move it out of the system's folders."
            : "There is neither Landlock nor ptrace, so close it to other users: chmod go= " +
                  shellWord(secret)));
  }
  return gaps;
}

}  // namespace tumble
