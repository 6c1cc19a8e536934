// The zip that a student hands in.
#pragma once

#include "grader/classroom/submissions/contents.hpp"

namespace tumble {

class HandIn {
 public:
  /// Throws InputError if `zip` is a file that `write` did not make, or `report` is not a PDF.
  HandIn(std::filesystem::path zip, const std::filesystem::path& report);

  void addCode(const Solution& solution, const Assignment& assignment);

  /// A video, a scene or another PDF. Throws InputError for any other file, or a name used twice.
  void addFile(const std::filesystem::path& file);

  bool hasVideoOf(const std::string& scene) const;

  /// Returns what the grader finds in the zip. One that the grader cannot read is not written, and
  /// is an InputError.
  Contents write(const Assignment& assignment) const;

 private:
  std::filesystem::path zip_;
  FileTree entries_;
};

/// What a result shows to be missing from the code: files that do not compile, and the tasks still
/// to write in the parts that are required or begun.
std::vector<std::string> gapsInCode(const Result& result, const Assignment& assignment);

}  // namespace tumble
