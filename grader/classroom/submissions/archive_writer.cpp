#include "grader/classroom/submissions/archive_writer.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <cstring>

#include "grader/classroom/submissions/utf8_locale.hpp"

namespace tumble {
namespace {

auto newEntry(const std::string& path, unsigned mode) {
  constexpr time_t year2020 = 1'577'880'000;
  std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                 archive_entry_free);
  archive_entry_set_pathname(entry.get(), path.c_str());
  archive_entry_set_mode(entry.get(), static_cast<mode_t>(mode));
  archive_entry_set_mtime(entry.get(), year2020, 0);
  return entry;
}

}  // namespace

ArchiveWriter::ArchiveWriter(const fs::path& file)
    : file_(file), pending_(file), archive_(archive_write_new(), archive_write_free) {
  const Utf8Locale locale;
  const std::string name = file.filename();
  if (name.ends_with(".tar.gz")) archive_write_add_filter_gzip(archive_.get());
  if (name.ends_with(".tar") || name.ends_with(".tar.gz")) {
    archive_write_set_format_pax_restricted(archive_.get());
  } else if (name.ends_with(".7z")) {
    archive_write_set_format_7zip(archive_.get());
  } else {
    archive_write_set_format_zip(archive_.get());
  }
  require(archive_write_open_filename(archive_.get(), pending_.path().c_str()) == ARCHIVE_OK);
}

void ArchiveWriter::add(const std::string& path, std::string_view content, unsigned mode) {
  const Utf8Locale locale;
  const auto entry = newEntry(path, AE_IFREG | mode);
  const auto size = static_cast<la_ssize_t>(content.size());
  archive_entry_set_size(entry.get(), size);
  require(archive_write_header(archive_.get(), entry.get()) >= ARCHIVE_WARN);
  require(size == 0 || archive_write_data(archive_.get(), content.data(), content.size()) == size);
}

void ArchiveWriter::addLink(const std::string& path, const std::string& target) {
  const Utf8Locale locale;
  const auto entry = newEntry(path, AE_IFLNK | 0777);
  archive_entry_set_symlink(entry.get(), target.c_str());
  require(archive_write_header(archive_.get(), entry.get()) >= ARCHIVE_WARN);
}

void ArchiveWriter::commit() {
  require(archive_write_close(archive_.get()) == ARCHIVE_OK);
  pending_.commit();
}

void ArchiveWriter::require(bool succeeded) const {
  if (succeeded) return;
  const int number = archive_errno(archive_.get());
  const char* cause = number > 0 ? std::strerror(number) : archive_error_string(archive_.get());
  throw std::runtime_error(
      fmt::format("cannot write {}: {}", file_.string(), cause != nullptr ? cause : "no reason"));
}

}  // namespace tumble
