// A results folder and its course, as the desk keeps them in memory.
#pragma once

#include "grader/classroom/grading/roster.hpp"
#include "grader/classroom/marking/markbook.hpp"
#include "grader/classroom/reports/class_mistakes.hpp"

namespace tumble {

struct Candidate {
  Submission submission;
  Result found;        ///< without the words and plots of its checks, which are most of its size
  std::string handle;  ///< stands for the student in links, and tells nothing of who they are

  const std::string& id() const { return submission.student.id; }
};

struct SharedMistake : ClassMistakes::Mistake {
  std::string key;
};

/// It never changes. When its files do, the desk reads another.
struct GradedClass {
  /// `secret` makes the handles. Throws InputError.
  GradedClass(const fs::path& marks, const fs::path& courseFolder, const std::string& secret);

  fs::path courseFolder;
  ResultsFolder folder;
  Roster roster;
  std::string stamp;  ///< of the files, from before they were read
  Assignment assignment;
  Course course;
  Rubric rubric;
  Result reference;
  std::vector<Candidate> candidates;    ///< in order of id
  std::vector<SharedMistake> mistakes;  ///< their students are places in `candidates`

  bool isOutdated() const { return stamp != stampOfFiles(); }

  /// By handle. Throws InputError.
  const Candidate& candidate(const std::string& handle) const;
  /// Null if there is none.
  const Candidate* withId(const std::string& id) const;
  std::size_t placeOf(const Candidate& one) const {
    return static_cast<std::size_t>(&one - candidates.data());
  }

  /// All that the checks found, from the disk.
  Result detailsOf(const Candidate& one) const;

  /// The mark, as `grade` would now give it.
  Result markOf(const Candidate& one, const Result& found, const Markbook& book) const;

 private:
  std::string stampOfFiles() const;

  std::map<std::string, std::size_t> byHandle_, byId_;
};

/// A short name for a file of a result, which does not hold the student's name as the file's may.
std::string fileToken(const std::string& path);

/// The video, still or handed-in file of that token, relative to the result. Throws InputError.
std::string fileOfToken(const Result& result, const std::string& token);

/// Changes with the code or the PDF.
std::string handInStamp(const Result& found);

}  // namespace tumble
