#include "grader/engine/compile/build_cache.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <chrono>

#include "grader/system/files.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/process.hpp"

namespace tumble {
namespace {

using FileClock = fs::file_time_type::clock;
constexpr std::chrono::hours day(24);

/// Whether the file is there. If it is, it now counts as recently used.
bool touchIfPresent(const fs::path& file) {
  std::error_code error;
  const auto used = fs::last_write_time(file, error);
  if (error) return false;
  if (FileClock::now() - used > day) fs::last_write_time(file, FileClock::now(), error);
  return true;
}

}  // namespace

fs::path cached(const std::string& name, const std::function<bool(const fs::path&)>& make) {
  fs::path file = cacheFolder() / "built" / name;
  if (touchIfPresent(file)) return file;

  // The lock only saves work. Without it the rename would still keep the file whole.
  fs::create_directories(file.parent_path());
  const std::string lockFile = file.string() + ".lock";
  const Descriptor lock(open(lockFile.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  flock(lock.number(), LOCK_EX);
  if (exists(file)) return file;

  PendingFile pending(file);
  const bool made = make(pending.path());
  if (made) pending.commit();
  fs::remove(lockFile);
  return made ? file : fs::path();
}

std::string cachedText(const std::string& name, const std::function<std::string()>& make) {
  return readFile(cached(name, [&](const fs::path& file) {
    writeFile(file, make());
    return true;
  }));
}

void pruneCache() {
  const fs::path stamp = cacheFolder() / "pruned";
  std::error_code error;
  const auto pruned = fs::last_write_time(stamp, error);
  if (!error && FileClock::now() - pruned < day) return;
  writeFile(stamp, "");
  for (const char* folder : {"built", "scratch"}) {
    for (const fs::directory_entry& entry : fs::directory_iterator(cacheFolder() / folder, error)) {
      const auto used = entry.last_write_time(error);
      if (!error && FileClock::now() - used > 14 * day) fs::remove_all(entry.path(), error);
    }
  }
}

}  // namespace tumble
