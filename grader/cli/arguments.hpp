// The options and arguments that several commands share.
#pragma once

#include <filesystem>
#include <string>

#include "base/input/toml_table.hpp"
#include "grader/classroom/course/course.hpp"
#include "grader/cli/command.hpp"
#include "grader/engine/compile/builder.hpp"
#include "grader/engine/scenes/playback.hpp"

namespace tumble {

Option solutionOption(std::string& folder);
Option assignmentOption(std::string& name);
Option sceneAssignmentOption(std::string& name);
Option jobsOption(int& jobs);
Option acceptGapsOption(bool& accept);
Option debugOption(bool& debug);
Option releaseOption(bool& release);
Option sceneArgument(std::string& scene);

/// `text` as a number from `least` to `most`. Throws InputError that names the option.
double numberFor(const std::string& option, const std::string& text, double least, double most);

/// The profile that --release and --debug choose. Throws InputError if both are given.
Profile profileFor(bool release, bool debug);

/// The solution that --solution names. With none, it is student/ here or in Tumble's own folder.
/// With a `course` it is someone else's, and is held to the course's limits.
Solution chosenSolution(const std::string& folder, const Assignment& assignment,
                        const Course* course = nullptr);

/// Tries whether a submission can be kept from the assignment's answers and from `secrets`, and
/// lists the `gaps`. Throws std::runtime_error if there are any, unless they are accepted.
Confinement testedConfinement(const Assignment& assignment,
                              std::vector<std::filesystem::path> secrets, bool acceptGaps,
                              std::vector<std::string>& gaps);

/// A scene's file, or the name of one of the assignment's own scenes. With no `assignment`, it is
/// the default one's scene of that name, or else the only one. Throws InputError.
std::filesystem::path sceneFileFor(const std::string& scene, const std::string& assignment);

/// That file, read. It must be for `assignment`, if one is named.
TomlTable chosenScene(const std::string& scene, const std::string& assignment);

/// Throws InputError if a file cannot be written there. Called before any long work is done.
void requireWritable(const std::filesystem::path& file);

/// Builds a solution, and prints the first error of each file that does not compile.
Build buildAndReport(const Builder& builder, const Solution& solution, Progress& progress);

/// Says what went wrong in a run, if anything. Stubs of a part that is not required are no fault.
ExitCode judgeRun(const Playback& playback, const Assignment& assignment, const std::string& scene,
                  Progress& progress);

}  // namespace tumble
