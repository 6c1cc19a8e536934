// The options and arguments that several commands share, and what they stand for.
#pragma once

#include <atomic>

#include "grader/classroom/course/course.hpp"
#include "grader/cli/command.hpp"
#include "grader/engine/marks/marker.hpp"
#include "grader/engine/scenes/playback.hpp"
#include "grader/system/files.hpp"
#include "grader/system/text.hpp"

namespace tumble {

constexpr Option solutionOption{
    "--solution", &Arguments::solution,
    "The solution's folder, one above it, or an archive (default: student)", "PATH"};
constexpr Option assignmentOption{"--assignment", &Arguments::assignment,
                                  "Which assignment (default: " TUMBLE_DEFAULT_ASSIGNMENT ")",
                                  "NAME"};
constexpr Option sceneOwnerOption{"--assignment", &Arguments::sceneOwner,
                                  "Whose scene, if several assignments have one of that name",
                                  "NAME"};
constexpr Option courseOption{"--course", &Arguments::course,
                              "The folder that `tumble init` made (default: built-in settings)",
                              "DIR"};
constexpr Option jobsOption{"--jobs", &Arguments::jobs,
                            "How many things to do at once (default: one per core)", "N"};
constexpr Option acceptGapsOption{"--accept-gaps", &Arguments::acceptGaps,
                                  "Go on although this machine cannot confine a submission fully"};
constexpr Option layoutOption{"--layout", &Arguments::layout,
                              "How to read each input: one student, folders with one each, or a "
                              "platform's name (default: as it looks)",
                              "KIND"};
constexpr Option perAttemptOption{
    "--per-attempt", &Arguments::seedFollowsCode,
    "Draw inputs from the seed and the code, as a hosted grader does"};
constexpr Option debugOption{"--debug", &Arguments::debug,
                             "Build without optimisation and run in this process, for a debugger"};
constexpr Option releaseOption{"--release", &Arguments::release,
                               "Build for speed, without assertions"};
constexpr Option sceneArgument{"SCENE", &Arguments::scene,
                               "A scene file, or the name of one of an assignment's", "", true};
constexpr Option inputsArgument{"INPUT", &Arguments::inputs,
                                "One student's folder or archive, or a platform's download", "",
                                true};

constexpr const char* publicSeedWarning =
    "With no --course, the checks use the public default seed, whose inputs students know. "
    "`tumble init DIR` makes a course with a secret one.";

/// `text` as a number from `least` to `most`. Throws InputError that names the option.
double numberFor(const std::string& option, const std::string& text, double least, double most);

/// The two numbers of "2/3" or "640x480". Zeros, unless it is two of at most `digits` digits.
std::pair<int, int> numberPair(const std::string& text, char separator, std::size_t digits);

/// The profile that --release, --debug and --sanitize choose. Throws InputError if they clash.
Profile chosenProfile(const Arguments& given);

/// The course of --course, for the assignment of --assignment. Throws InputError.
Course chosenCourse(const Arguments& given);

/// The options that mark as the command line asks, and that say how to repeat a check.
MarkingOptions chosenMarking(const Arguments& given, const Course& course = {});

/// The solution that --solution names. With none, it is student/ here or in Tumble's own folder.
/// With a `course` it is someone else's, and is held to the course's limits.
Solution chosenSolution(const std::string& folder, const Assignment& assignment,
                        const Course* course = nullptr);

/// Waits until what `read` gives differs from `last` and has stopped changing, or for `stop`.
FileTree nextSave(const FileTree& last, const std::function<FileTree()>& read,
                  const std::atomic<bool>& stop = {});

/// Tries whether a submission can be kept from the assignment's answers and from the files that are
/// given. Each gap adds to `warnings` if gaps are accepted, and is else a std::runtime_error.
Confinement testedConfinement(const Arguments& given, std::vector<std::string>& warnings);

/// A scene's file, or the name of one of the assignment's own scenes. With no `assignment`, it is
/// the default one's scene of that name, or else the only one. Throws InputError.
fs::path sceneFileFor(const std::string& scene, const std::string& assignment);

/// That file, read. It must be for `assignment`, if one is named.
TomlTable chosenScene(const std::string& scene, const std::string& assignment);

/// The bytes of a worksheet or a roster. Throws InputError, also if it is too large to be one.
std::string readSheet(const fs::path& file);

/// Throws InputError if a file cannot be written there. Called before any long work is done.
void requireWritable(const fs::path& file);

/// Throws InputError unless it is empty, or can be made.
void requireNewFolder(const std::string& folder);

/// Throws InputError if `out` is in one of the inputs: the next run would take it for submitted.
void requireOutside(const std::string& out, const std::vector<std::string>& inputs);

/// Builds a solution, and prints the first error of each file that does not compile.
Build buildAndReport(const Builder& builder, const Solution& solution, Progress& progress);

/// For the user's own run of a scene: a worker in which only a step of `stepSeconds` counts as an
/// endless loop or, with the debugger's profile, this process.
std::unique_ptr<Connection> connectionTo(const Build& build, Profile profile, int stepSeconds);

/// Says what went wrong in a run, if anything. Stubs of a part that is not required are no fault.
ExitCode judgeRun(const Playback& playback, const Assignment& assignment, const std::string& scene,
                  Progress& progress);

/// Whether a task or a check is in a part that every student must do.
bool isRequired(const std::string& id, const Assignment& assignment);

}  // namespace tumble
