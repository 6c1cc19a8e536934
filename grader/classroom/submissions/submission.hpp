// Who handed in what, before any of it is opened.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/classroom/course/late_policy.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

enum class Platform { None, Moodle, Canvas };

/// One file as it was handed in.
struct Upload {
  std::string name;                    ///< its path within the submission
  std::filesystem::path file;          ///< itself, or the platform's zip that holds it
  std::optional<std::size_t> entry{};  ///< its position in that zip
  std::string entryPath{};             ///< and its path there
};

struct Submission {
  Student student;  ///< the id is safe as the name of a folder
  Platform platform = Platform::None;
  std::vector<Upload> uploads{};
  Timing timing{};
  std::vector<Flag> flags{};  ///< from the platform's side, such as a draft
};

struct Intake {
  std::vector<Submission> submissions;  ///< in order of id
  std::vector<std::string> warnings;
};

/// Each input is one student's folder or file, or a Moodle or Canvas download, zipped or not.
/// Throws InputError, also if two submissions have one id.
Intake findSubmissions(const std::vector<std::string>& inputs);

/// The files of one student's folder or archive. Throws InputError.
std::vector<Upload> uploadsAt(const std::filesystem::path& path);

/// Changes whenever a file of the submission may have. It reads none of them.
std::string stampOf(const Submission& submission);

}  // namespace tumble
