#include "grader/engine/worker/program/readable_paths.hpp"

#include <cstdlib>

namespace tumble {

std::vector<std::filesystem::path> readablePaths(const char* program) {
  using Path = std::filesystem::path;
  std::vector<Path> paths;
  std::error_code absent;
  const auto add = [&](const Path& path) {
    Path real = canonical(path, absent);
    if (!absent) paths.push_back(std::move(real));
  };
  add("../lent");
  add("/etc/ld.so.cache");
  if (const char* readable = std::getenv("TUMBLE_READABLE")) add(readable);
  const Path installed = canonical(Path(program), absent).parent_path().parent_path();
  // Not all of a prefix: its share/ may hold Tumble's own reference and checks.
  for (const Path& prefix : {Path("/"), Path("/usr"), installed}) {
    if (prefix.empty()) continue;
    for (const char* folder : {"bin", "include", "lib", "lib64", "libexec"}) add(prefix / folder);
  }
  return paths;
}

}  // namespace tumble
