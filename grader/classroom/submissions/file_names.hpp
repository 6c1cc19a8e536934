// What the name of a submitted file tells.
#pragma once

#include <optional>
#include <string>

#include "grader/engine/compile/source_names.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

/// Left by an archiver, an editor, a build or version control, at any level of the path.
bool isDebris(const std::string& path);

bool isReportFile(const std::string& path);
bool isVideoFile(const std::string& path);

/// A short name for one file or folder that any file system takes, and that is not hidden.
std::string safeName(const std::string& name);

/// A path in a platform's download, taken apart.
struct DownloadName {
  Student student;   ///< Moodle's default group has no id
  std::string file;  ///< the student's own name for it
  bool late = false;
};

/// "<name>_<id>_assignsubmission_<plugin>" and then a folder's or a file's name.
std::optional<DownloadName> readMoodleName(const std::string& path);

/// "<name>[_LATE]_<user id>_<attachment id>_<file>" or "[LATE_]anon_<id>_<attachment id>_<file>".
std::optional<DownloadName> readCanvasName(const std::string& path);

bool isAllDigits(const std::string& text);

}  // namespace tumble
