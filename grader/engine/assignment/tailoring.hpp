// What a course changes in an assignment: the parts that it sets, its own checks and videos, and
// what it asks students to hand in. docs/tailoring.md describes the files.
#pragma once

#include "base/input/toml_table.hpp"
#include "grader/engine/assignment/assignment.hpp"

namespace tumble {

/// Every assignment of this program is then as that course sets it. Call it before one is loaded.
void followCourse(const std::filesystem::path& folder);

/// An assignment's folder in the course that is followed. Empty if there is none.
std::filesystem::path followedFolder(const std::string& assignment);

/// Where a kit or a bundle has the part of its course folder that was built into it.
constexpr const char* builtInCourse = "grader/course";

/// The keys of settings.toml that `tailor` reads.
std::vector<std::string> tailoringKeys();

/// Applies the course that is followed, or else the one that is built in. Throws InputError.
void tailor(Assignment& assignment);

/// The course's files that have that effect, by their paths in a course folder. They hold nothing
/// private.
std::map<std::string, std::string> publicSettings(const Assignment& assignment);

/// The keys that assignment.toml and settings.toml share. Videos add to those that there are.
void readHandInKeys(const TomlTable& table, Assignment& assignment);

}  // namespace tumble
