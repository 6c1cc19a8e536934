#include "grader/engine/compile/build_cache.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <chrono>

#include "grader/system/installation.hpp"
#include "grader/system/process.hpp"

namespace tumble {
namespace {

using FileClock = fs::file_time_type::clock;
constexpr std::chrono::hours day(24);

}  // namespace

fs::path cached(const std::string& name, const std::function<void(const fs::path&)>& make) {
  fs::path file = cacheFolder() / "built" / name;
  std::error_code absent;
  if (const auto used = fs::last_write_time(file, absent); !absent) {
    // It now counts as recently used.
    if (FileClock::now() - used > day) fs::last_write_time(file, FileClock::now(), absent);
    return file;
  }

  // The lock only saves work. Without it the rename would still keep the file whole.
  fs::create_directories(file.parent_path());
  const std::string lockFile = file.string() + ".lock";
  const Descriptor lock(open(lockFile.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  flock(lock.number(), LOCK_EX);
  if (exists(file)) return file;

  PendingFile pending(file);
  make(pending.path());
  const bool made = exists(pending.path());
  if (made) pending.commit();
  fs::remove(lockFile);
  return made ? file : fs::path();
}

fs::path cachedFile(const std::string& name, const std::function<std::string()>& make) {
  return cached(name, [&](const fs::path& file) { writeFile(file, make()); });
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
