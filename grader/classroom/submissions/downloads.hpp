// Tells a platform's download from one student's files, and shares it out among the students.
#pragma once

#include "grader/classroom/submissions/submission.hpp"

namespace tumble {

/// One input of a command: a folder, or a zip, and the files in it.
struct Input {
  std::string given;  ///< as it was typed
  std::filesystem::path path;
  std::vector<Upload> files;
};

/// None if it is no platform's download.
std::optional<Platform> platformOf(const Input& input);

/// With `Platform::None`, each folder or archive at its top is a student. Throws InputError if no
/// file is of the platform's form.
void addDownload(const Input& input, Platform platform, Intake& intake);

/// The folders or archives at its top that each look like another person's whole solution.
std::vector<std::string> likelyStudentsIn(const Input& input);

/// A name as the id of a submission, which is never that of one of the class's own files.
std::string folderId(const std::string& name);

}  // namespace tumble
