// What the name of a source file tells, once editors and platforms have had their way with it.
#pragma once

#include "grader/engine/assignment/assignment.hpp"

namespace tumble {

/// Empty, or ending in '/'.
std::string folderOf(const std::string& path);

/// The nearest of `paths` at or above `path`, or else the top.
std::string nearestIn(const std::map<std::string, bool>& paths, std::string path);

/// The file's name in small letters, less what is added without being asked for: Notepad's ".txt",
/// and the "-1" or " (1)" of a second upload or download.
std::string plainName(const std::string& path);

/// A file that is compiled by itself.
bool isUnit(const std::string& path);

/// A C++ source or header that is not the litter of a build, an editor or an archiver.
bool isSolutionFile(const std::string& path);

/// Left by an archiver, an editor, a build or version control.
bool isLitter(const std::string& name);

/// Whether the file has the name of one of the assignment's stubs.
bool isTaskFile(const std::string& path, const Assignment& assignment);

/// Whether a word of the path, such as "old" or "Copy", calls it a backup.
bool isCalledBackup(const std::string& path);

/// Such as ".tar.gz"; empty if it is not an archive's name.
std::string archiveExtension(const std::string& path);

}  // namespace tumble
