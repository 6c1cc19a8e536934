// A CSV file with a row for each student: a platform's exported gradebook, or a roster that was
// typed.
#pragma once

#include <map>

#include "base/input/csv_table.hpp"
#include "grader/classroom/submissions/submission.hpp"

namespace tumble {

class ClassList {
 public:
  struct Person {
    std::string id, name, group;
    std::vector<std::string> cells;
  };

  /// `name` stands for the file in messages. Throws InputError.
  ClassList(const std::string& bytes, const std::string& name);

  const std::vector<Person>& people() const { return people_; }

  /// Whose export it is, as its headings tell.
  Platform platform() const { return platform_; }

  /// Those with this id, login or email address, in any letter case.
  std::vector<std::size_t> withKey(const std::string& key) const;
  /// Those with this name, whichever of its words comes first.
  std::vector<std::size_t> withName(const std::string& name) const;

  /// The column whose heading is `title`, with or without what the platform adds to it.
  std::optional<std::size_t> columnFor(const std::string& title) const;
  /// Those that hold an assignment's grades.
  std::vector<std::size_t> gradeColumns() const;
  const std::string& heading(std::size_t column) const { return headings_[column]; }
  std::optional<double> maximumOf(std::size_t column) const;

  /// A file for the platform's importer, with one column of grades, by the people's places. Nobody
  /// else has a row, as some importers take an empty cell for a change.
  std::string upload(const std::string& heading, const std::map<std::size_t, double>& grades) const;

 private:
  std::optional<std::size_t> headed(const std::vector<std::string>& names) const;
  void addPerson(const CsvRow& row);

  std::vector<std::string> headings_, maxima_;
  Platform platform_ = Platform::None;
  std::vector<Person> people_;
  std::multimap<std::string, std::size_t> byKey_, byName_;
};

/// The words of a name in small letters and in order, so that "Doe, Jo" is "Jo Doe".
std::string sortedName(const std::string& name);

}  // namespace tumble
