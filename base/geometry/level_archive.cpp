// A .pk3 file is a zip archive, with its levels in maps/.
#include <archive.h>
#include <archive_entry.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>

#include "base/geometry/level_file.hpp"
#include "base/input/input_error.hpp"

namespace tumble {
namespace {

/// As the game compares them: in lower case, with no folder and no ending. Empty for no level.
std::string mapNameOf(std::string path) {
  for (char& letter : path) {
    letter = letter == '\\' ? '/' : letter < ' ' ? '?' : static_cast<char>(std::tolower(letter));
  }
  const std::filesystem::path name(path);
  return name.extension() == ".bsp" && !name.stem().string().starts_with("._") ? name.stem() : "";
}

[[noreturn]] void failInPk3(archive* zip, const std::string& name) {
  const char* cause = archive_error_string(zip);
  throw InputError("{}: the archive is cut off or damaged ({})", name,
                   cause != nullptr ? cause : "no cause is known");
}

std::string readMapEntry(archive* zip, const std::string& name) {
  std::string bytes;
  std::array<char, 1 << 16> piece;
  while (const la_ssize_t size = archive_read_data(zip, piece.data(), piece.size())) {
    if (size < 0) failInPk3(zip, name);
    bytes.append(piece.data(), static_cast<std::size_t>(size));
    if (bytes.size() > mostBspBytes)
      throw InputError("{}: the map is larger than {} MiB", name, mostBspBytes >> 20);
  }
  return bytes;
}

}  // namespace

Level parsePk3(const std::string& bytes, const std::string& name, const std::string& map) {
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(zip.get());
  if (archive_read_open_memory(zip.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
    failInPk3(zip.get(), name);

  std::string wanted = mapNameOf(map).empty() ? mapNameOf(map + ".bsp") : mapNameOf(map);
  std::set<std::string> maps;
  std::string level;
  archive_entry* entry = nullptr;
  for (int status = 0; (status = archive_read_next_header(zip.get(), &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN) failInPk3(zip.get(), name);
    const char* path = archive_entry_pathname(entry);
    const std::string found = mapNameOf(path != nullptr ? path : "");
    if (found.empty() || !maps.insert(found).second) continue;
    if (wanted.empty()) wanted = found;
    if (found == wanted) level = readMapEntry(zip.get(), name);
  }
  if (maps.empty()) throw InputError("{}: the archive holds no .bsp file", name);
  if (!maps.contains(wanted) || (map.empty() && maps.size() > 1)) {
    throw InputError("{}: set 'map' to one of this archive's: {}", name,
                     fmt::to_string(fmt::join(maps, ", ")));
  }
  return parseBsp(level, fmt::format("{}, map {}", name, wanted));
}

}  // namespace tumble
