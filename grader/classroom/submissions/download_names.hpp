// How each platform names the files of a download. docs/platforms.md gives the forms.
#pragma once

#include "grader/classroom/submissions/submission.hpp"

namespace tumble {

/// A path in a platform's download, taken apart.
struct DownloadName {
  Student student;   ///< Moodle's default group has no id
  std::string file;  ///< the student's own name for it; empty for the platform's own files
  bool late = false;
  std::string attempt{};  ///< tells one hand-in of a student from another
  std::optional<ClockTime> submitted{};
  std::string address{};  ///< what the platform knows a file of feedback by
  Student member{};       ///< who handed it in, by their login, if that is more than `student` says
};

/// Each gives nothing for a path that is not of its form.
std::optional<DownloadName> readMoodleName(const std::string& path);
std::optional<DownloadName> readCanvasName(const std::string& path);
std::optional<DownloadName> readBrightspaceName(const std::string& path);
std::optional<DownloadName> readIliasName(const std::string& path);

/// The student's id is "<title>_<user>", as either may hold underscores.
std::optional<DownloadName> readBlackboardName(const std::string& path);

}  // namespace tumble
