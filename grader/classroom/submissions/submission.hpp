// Who handed in what, before any of it is opened.
#pragma once

#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/classroom/course/late_policy.hpp"
#include "grader/engine/marks/result.hpp"

namespace tumble {

enum class Platform { None, Moodle, Canvas, Blackboard, Brightspace, Ilias, GitHub };

std::string platformName(Platform platform);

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
  std::vector<Flag> flags{};             ///< from the platform's side, such as a draft
  std::vector<std::string> addresses{};  ///< what the platform knows their feedback by
  /// Whose work it is, by a login or an email address, where the platform says more than `student`.
  std::vector<Student> people{};
  /// Grades that staff have typed into the platform, as shares of its maximum.
  std::vector<double> platformShares{};
};

/// Stands for a grade in words, such as "EX", or on a scale that is not known.
constexpr double unknownShare = -1;

/// Of two shares of a maximum. A platform shows a grade to two decimals, and perhaps out of
/// only 10.
inline bool isSameGrade(double one, double other) {
  return std::abs(one - other) < 0.00051;
}

struct Intake {
  std::vector<Submission> submissions;  ///< in order of id
  std::vector<std::string> warnings;
};

/// Each input is one student's folder or file, or a platform's download, zipped or not. `layout`
/// says which, as --layout does. Throws InputError, also if two submissions have one id.
Intake findSubmissions(const std::vector<std::string>& inputs, const std::string& layout = "");

/// The files of one student's folder or archive. Throws InputError.
std::vector<Upload> uploadsAt(const std::filesystem::path& path);

/// Changes whenever a file of the submission may have. It reads none of them.
std::string stampOf(const Submission& submission);

}  // namespace tumble
