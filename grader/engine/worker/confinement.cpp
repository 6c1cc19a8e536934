#include "grader/engine/worker/confinement.hpp"

#include <fmt/core.h>

#include <set>

#include "grader/engine/worker/workshop.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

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

std::vector<std::string> missingProtections(const std::vector<fs::path>& secrets) {
  std::vector<std::string> paths;
  for (const fs::path& secret : secrets) {
    paths.insert(paths.end(), {fs::absolute(secret), fs::absolute(someFileIn(secret))});
  }
  const Finished probe = Workshop({10, 0, Confinement::On}).runWorker("probe", paths);
  if (probe.exitCode != 0) return {"The protections cannot be set up: " + trimmed(probe.output)};

  // The worker prints a word for each protection that it has, and the number of each path it read.
  const std::vector<std::string> lines = split(probe.output, '\n');
  const std::set<std::string> said(lines.begin(), lines.end());
  std::vector<std::string> gaps;
  if (!said.contains("seccomp")) {
    gaps.emplace_back(
        "There is no seccomp, so a submission could open files and sockets, and send signals. Use "
        "a Linux kernel that has it.");
  }
  if (!said.contains("files") && !said.contains("user")) {
    gaps.emplace_back(
        "There is neither Landlock nor ptrace, so a submission could #include any file of yours. "
        "Use Linux 5.13 or later with Landlock on.");
    return gaps;
  }
  for (std::size_t i = 0; i < secrets.size(); ++i) {
    if (!said.contains(std::to_string(2 * i)) && !said.contains(std::to_string(2 * i + 1)))
      continue;
    const std::string secret = secrets[i].string();
    gaps.push_back(fmt::format(
        "A submission could #include what is in {}. {}", secret,
        said.contains("files")
            ? "Move it out of the system's folders."
            : "There is neither Landlock nor ptrace, so close it to other users: chmod go= " +
                  shellWord(secret)));
  }
  return gaps;
}

}  // namespace tumble
