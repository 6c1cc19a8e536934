// Writes an archive, whole or not at all. The same entries always give the same bytes.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "grader/system/files.hpp"

struct archive;

namespace tumble {

/// Everything here throws std::runtime_error that names the file.
class ArchiveWriter {
 public:
  /// A name that ends in .tar, .tar.gz or .7z gives that format, and any other a zip.
  explicit ArchiveWriter(const fs::path& file);

  void add(const std::string& path, std::string_view content, unsigned mode = 0644);
  void addLink(const std::string& path, const std::string& target);
  void commit();

 private:
  void require(bool succeeded) const;

  fs::path file_;
  PendingFile pending_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace tumble
