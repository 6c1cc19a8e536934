// Whole files in and out. A file that is being written never shows under its final name.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <ostream>
#include <string>
#include <string_view>

namespace tumble {

namespace fs = std::filesystem;

/// Both throw std::runtime_error that names the file and the cause.
std::string readFile(const fs::path& file);
void writeFile(const fs::path& file, std::string_view content);

/// As `writeFile`, but it leaves the file and its date alone if it already has this content.
void updateFile(const fs::path& file, const std::string& content);

/// As `writeFile`, and makes a script executable.
void writeScriptOrFile(const fs::path& file, std::string_view content);

/// As `writeFile`, for a file that only its owner may read, from its first moment.
void writePrivateFile(const fs::path& file, std::string_view content);

/// As `writeFile`, for content that `fill` writes bit by bit.
void streamToFile(const fs::path& file, const std::function<void(std::ostream&)>& fill);

/// Writes each text to its path in a new or empty folder, and makes scripts executable. Throws
/// InputError if the folder holds anything.
void writeNewFolder(const std::map<std::string, std::string>& files, const fs::path& folder);

/// A hidden file beside `target`, to be filled and then given its name. If that never happens, be
/// it for an exception or a signal, it is removed.
class PendingFile {
 public:
  explicit PendingFile(fs::path target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const fs::path& path() const { return path_; }
  void commit();

 private:
  fs::path target_;
  fs::path path_;
};

/// Removes every pending file. Safe to call in a signal handler.
void discardPendingFiles();

/// Makes Ctrl-C, SIGTERM and SIGHUP discard the pending files before they end the program.
void discardPendingFilesOnInterrupt();

/// A new, empty folder that is removed with this object.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent = fs::temp_directory_path());
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

/// The endings of the files that a scene may name: scripts, meshes, height fields and levels.
inline const std::vector<std::string> sceneFileEndings{".lua", ".obj", ".csv", ".bsp", ".pk3"};

}  // namespace tumble
