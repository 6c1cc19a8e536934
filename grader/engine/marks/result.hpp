// The one record that the terminal, the pages, the gradebook and the platforms are all made from.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/engine/checks/plot.hpp"

namespace tumble {

enum class CheckStatus { Passed, Failed, NotAttempted, Blocked, Crashed, TimedOut, GraderFault };
enum class SubmissionStatus { Graded, CompileError, Unreadable, GraderFault };

/// As in result.json: "not_attempted".
std::string statusName(CheckStatus status);
std::string statusName(SubmissionStatus status);

struct CheckResult {
  std::string id;
  std::string task;
  CheckStatus status = CheckStatus::NotAttempted;
  double score = 0;
  double maxScore = 0;
  bool hidden = false;
  std::string place{};    ///< the file and the handout's section
  std::string message{};  ///< the evidence
  std::string cause{};    ///< the id of the known mistake that explains it, if one does
  std::string hint{};
  std::string again{};   ///< the command that repeats it
  std::string output{};  ///< the end of what the solution printed, if the check did not pass
  std::vector<std::string> blockedBy{};
  std::vector<std::string> standIns{};  ///< tasks for which correct code stood in
  double strain = 0;                    ///< the largest error, as a fraction of its tolerance
  std::vector<Plot> plots{};
  std::string watch{};   ///< the command that opens its scene, if it fell short in one
  bool waiting = false;  ///< it is blocked by code that is not written, or does not compile
  std::vector<std::string> findings{};  ///< sentences on what was measured, the most telling first
  bool uncompiled = false;  ///< its status is NotAttempted only because a file does not compile

  /// The solution's code ran, and fell short.
  bool fellShort() const {
    return status == CheckStatus::Failed || status == CheckStatus::Crashed ||
           status == CheckStatus::TimedOut;
  }
};

/// As a person reads it: "timed out", or "does not compile".
std::string statusInWords(const CheckResult& check);

/// A line for each finding, "found: …", and then "hint: …" if there is one.
std::vector<std::string> adviceOn(const CheckResult& check);

struct PartResult {
  std::string id;
  double score = 0;
  double maxScore = 0;
};

/// A change to the score after the cap, such as a late penalty.
struct Adjustment {
  std::string reason;
  double points = 0;
};

/// How the hand-in would do if other files of it were taken for the solution.
struct Reading {
  std::string label;      ///< those files, in words
  bool isBackup = false;  ///< it counts only if it does better
  std::vector<std::string> passed{};
  bool tried = true;  ///< false if there were too many
};

struct Student {
  std::string id;
  std::string name;
};

/// A video that the grader made. Paths are relative to the result's folder.
struct Clip {
  std::string scene;
  std::string file;
  std::string poster;
  bool ownScene = false;  ///< the student wrote the scene
  std::string failure;    ///< why the simulation stopped early, if it did
  std::string hash;       ///< of all that the video depends on
};

/// Something that the instructor should look at. docs/results.md lists the kinds.
struct Flag {
  std::string kind;
  std::string text;
};

/// A marker's words to the student.
struct Remark {
  std::string place;  ///< what they are about, such as "shape.cpp, line 12"; may be empty
  std::string text;
  std::string quote{};  ///< that line
};

/// A marker's change to one line of the student's code.
struct LineEdit {
  std::string file;
  std::size_t line = 0;
  std::string before{};
  std::string after{};  ///< may be several lines
};

/// What it takes to repeat a result.
struct Provenance {
  std::string submissionHash;
  std::string rubricHash;
  std::string graderVersion;
  std::string compilerVersion;
  std::optional<std::uint64_t> seed;  ///< left out when it is the course's secret
  std::string reportHash{};           ///< of the PDFs that were handed in
};

struct Result {
  std::string assignment;
  Student student;
  SubmissionStatus status = SubmissionStatus::Graded;
  std::optional<double> score;  ///< none when a person has to look
  double maxScore = 0;
  double unseenPoints = 0;    ///< in a kit: those of the hidden checks of the parts attempted
  std::optional<double> cap;  ///< none unless the parts are worth more than it
  std::vector<PartResult> parts;
  std::vector<CheckResult> checks;
  std::vector<Adjustment> adjustments;
  std::vector<std::string> compileErrors;
  std::vector<std::string> notes;
  std::vector<std::string> videos;  ///< relative to the result's folder
  Provenance provenance;

  std::string problem;                      ///< why the submission could not be marked
  std::vector<Clip> clips;                  ///< one for each of `videos`
  std::vector<std::string> submittedFiles;  ///< the student's own report and videos
  std::vector<Flag> attention;
  std::string comment;                 ///< from the instructor to the student
  bool provisional = false;            ///< the score waits for a decision, so no platform gets it
  std::vector<Reading> readings;       ///< besides the one that was marked
  std::vector<std::string> codeNotes;  ///< those of `notes` that come of marking the code
  std::vector<Remark> remarks;
  std::vector<LineEdit> mends;         ///< `checks` are of the code without them
  std::vector<std::string> firmParts;  ///< points that are lost in these cannot be made up
  std::optional<std::size_t>
      kitRevision;  ///< of the kit that the work was done in, if that is known

  /// What the checks come to under the cap, if each gets `pointsOf` it.
  double capped(double limit, const std::function<double(const CheckResult&)>& pointsOf) const;

  /// Works out each part's score and the whole from the checks, the cap and the adjustments.
  void addUp(double limit);

  std::vector<std::string> passedChecks() const;

  /// Whether any check of this part or task found more than a stub.
  bool attempts(const std::string& partOrTask) const;

  /// Whether any check of this part or task was lost to a file that does not compile.
  bool hasUncompiled(const std::string& partOrTask) const;
};

/// "3" or "2.5".
std::string showPoints(double points);

/// What the checks would come to under `cap` if just those with these ids had passed.
double pointsIfPassed(const std::vector<std::string>& ids, const Result& result, double cap);

/// If another reading scores differently, or a backup scores more, makes the result provisional and
/// adds a note that gives each score. Returns that note, or nothing.
std::string holdIfInDoubt(Result& result, double cap);

}  // namespace tumble
