// A platform's list of the class, which goes back to it with the grades filled in.
#pragma once

#include <memory>

#include "grader/classroom/submissions/submission.hpp"

namespace tumble {

class GradeSheet {
 public:
  virtual ~GradeSheet() = default;

  /// Finds each submission's rows, and tells it what they say of it, or flags that it has none.
  /// Throws InputError if none has a row. Returns warnings.
  virtual std::vector<std::string> match(std::vector<Submission>& submissions) = 0;

  /// A missing or provisional score leaves the platform's grade as it is.
  virtual void fill(const Result& result) = 0;

  virtual std::string csv() const = 0;
  virtual std::string fileName() const = 0;

  /// None if the sheet does not say, and scores then go up as they are.
  virtual std::optional<double> maximum() const = 0;
};

/// The instructor's own export, of a file of that name.
struct SheetExport {
  std::string bytes, name;
};

/// The sheet for these submissions' platform. Null if it has none, or needs an export that was not
/// given. `column` is the assignment's heading or title. Throws InputError.
std::unique_ptr<GradeSheet> openGradeSheet(const std::optional<SheetExport>& exported,
                                           const std::vector<Submission>& submissions,
                                           const std::string& column);

/// Reads "87.5" and "87,50".
std::optional<double> gradeIn(const std::string& cell);

/// The score on a platform's scale.
double gradeOutOf(double maximum, const Result& result);

bool hasFlag(const Result& result, const std::string& kind);

/// Adds "what (3): a, b, c." unless there are no names.
void warnOf(const char* what, std::vector<std::string> names, std::vector<std::string>& warnings);

}  // namespace tumble
